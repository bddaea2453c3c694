package outrigger.http.apache.linked.v4;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.Socket;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.client.ServiceUnavailableRetryStrategy;
import org.apache.http.client.methods.HttpExecutionAware;
import org.apache.http.client.methods.HttpRequestWrapper;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.concurrent.Cancellable;
import org.apache.http.conn.ConnectionRequest;
import org.apache.http.conn.ManagedHttpClientConnection;
import org.apache.http.conn.routing.HttpRoute;
import org.apache.http.impl.execchain.ClientExecChain;
import org.apache.http.impl.execchain.RequestAbortedException;
import org.apache.http.impl.execchain.ServiceUnavailableRetryExec;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.hook.Instead;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.http.Target;
import outrigger.http.apache.ClassicPoint;
import outrigger.net.Wire;
import outrigger.support.NamedField;

/**
 * One call on a client of 4.3 or later. The client is given an abort switch of the attempt's in
 * place of the request's own, which would stay thrown for good.
 */
final class ChainExchange extends Apache4Exchange implements Cancellable {
  private static final NamedField STRATEGY = new NamedField("retryStrategy");
  private static final NamedField NEXT_STEP = new NamedField("requestExecutor");

  private ChainExchange(Target target, HttpRequest request, @Nullable HttpContext context) {
    super(target, request, context);
  }

  /** Hides this class from the verifier of its caller, which also runs where it cannot load. */
  static Interception of(Target target, HttpRequest request, @Nullable HttpContext context) {
    return new ChainExchange(target, request, context);
  }

  @Override
  public void enter() throws Exception {
    if (request instanceof HttpExecutionAware) {
      ((HttpExecutionAware) request).setCancellable(this);
    }
    super.enter();
  }

  @Override
  public boolean cancel() {
    abortByApplication();
    return true;
  }

  @Override
  protected @Nullable Interception intercept(
      ClassicPoint point, Object self, @Nullable Object first, @Nullable Object second)
      throws Refusal, IllegalAccessException {
    if (point == ClassicPoint.OWN_BACKOFF) {
      return self instanceof ServiceUnavailableRetryExec
          ? withShortSleeps(self, (Object[]) requireNonNull(first))
          : null;
    }
    boolean sends = point == ClassicPoint.SEND && first instanceof HttpRequest;
    if (!sends || !send(requireNonNull(first), socketOf(second))) {
      return null;
    }
    if (answerOnConnection() != null && second instanceof ManagedHttpClientConnection) {
      bindStreams((ManagedHttpClientConnection) second);
    }
    return answeredBy(this::received, Apache4Exchange::responseOf);
  }

  @Override
  protected @Nullable Object argument(ClassicPoint point, @Nullable Object given) {
    // Any other switch is that of a call from an interceptor, to a destination that is off.
    boolean ofThisCall =
        given == null
            ? !(request instanceof HttpExecutionAware)
            : given == request || given instanceof RetrySwitch;
    if (!ofThisCall) {
      return given;
    }
    return point == ClassicPoint.OWN_RETRIES ? new RetrySwitch() : new Switch();
  }

  @Override
  protected Outcome outcomeOf(Throwable error) {
    return error instanceof RequestAbortedException ? Outcome.CANCELLED : super.outcomeOf(error);
  }

  @Override
  protected IOException cancelledInBackoff() {
    return new RequestAbortedException("Request aborted");
  }

  /** Runs the client's step for 503s again, as one that only this call uses. */
  private @Nullable Interception withShortSleeps(Object step, Object[] given)
      throws IllegalAccessException {
    ServiceUnavailableRetryStrategy strategy =
        (ServiceUnavailableRetryStrategy) STRATEGY.require(step);
    if (strategy instanceof ShortSleeps) {
      return null;
    }
    ClientExecChain own =
        new ServiceUnavailableRetryExec(
            (ClientExecChain) NEXT_STEP.require(step), new ShortSleeps(strategy));
    return new Instead(
        () ->
            own.execute(
                (HttpRoute) given[0],
                (HttpRequestWrapper) given[1],
                (HttpClientContext) given[2],
                (HttpExecutionAware) given[3]));
  }

  private boolean isRequestAborted() {
    return isAborted()
        || (request instanceof HttpExecutionAware && ((HttpExecutionAware) request).isAborted());
  }

  /** Version 4.3 does that at the first write, and cannot check a pooled connection without. */
  private static void bindStreams(ManagedHttpClientConnection connection) throws Refusal {
    try {
      connection.flush();
    } catch (IOException | IllegalStateException aborted) {
      throw new Refusal(aborted);
    }
  }

  private static @Nullable Socket socketOf(@Nullable Object connection) {
    try {
      return connection instanceof ManagedHttpClientConnection
          ? ((ManagedHttpClientConnection) connection).getSocket()
          : null;
    } catch (IllegalStateException shutDown) {
      return null; // it was aborted just now, which the client is about to find out
    }
  }

  /** No abort wakes the client from its sleep before it resends. */
  private final class ShortSleeps implements ServiceUnavailableRetryStrategy {
    private final ServiceUnavailableRetryStrategy strategy;

    ShortSleeps(ServiceUnavailableRetryStrategy strategy) {
      this.strategy = strategy;
    }

    @Override
    public boolean retryRequest(HttpResponse response, int count, HttpContext context) {
      return !isAtMostOnce() && strategy.retryRequest(response, count, context);
    }

    @Override
    public long getRetryInterval() {
      return Math.min(strategy.getRetryInterval(), millisLeft());
    }
  }

  private final class Switch implements HttpExecutionAware {
    @Override
    public boolean isAborted() {
      return isRequestAborted();
    }

    @Override
    public void setCancellable(Cancellable stage) {
      if (stage instanceof ConnectionRequest) {
        awaitPool(stage::cancel);
      } else {
        hold(stage, stage::cancel);
      }
    }
  }

  /** The client's retry step lets an error through, unasked, if the request counts as aborted. */
  private final class RetrySwitch implements HttpExecutionAware {
    @Override
    public boolean isAborted() {
      boolean ofThisCall = Wire.ownerOfThread() == ChainExchange.this;
      return ofThisCall && (isRequestAborted() || (hasAskedPool() && stopsResend()));
    }

    @Override
    public void setCancellable(Cancellable stage) {
      // Only a cache's revalidation in the background gets here, and that is not this call.
    }
  }
}
