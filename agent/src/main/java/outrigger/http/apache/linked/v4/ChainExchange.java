package outrigger.http.apache.linked.v4;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.Socket;
import org.apache.http.HttpRequest;
import org.apache.http.client.methods.HttpExecutionAware;
import org.apache.http.concurrent.Cancellable;
import org.apache.http.conn.ConnectionRequest;
import org.apache.http.conn.ManagedHttpClientConnection;
import org.apache.http.impl.execchain.RequestAbortedException;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.http.Target;
import outrigger.http.apache.ClassicPoint;
import outrigger.net.Wire;

/**
 * One call on a client of 4.3 or later. The client is given an abort switch of the attempt's in
 * place of the request's own, which would stay thrown for good.
 */
final class ChainExchange extends Apache4Exchange implements Cancellable {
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
      throws Refusal {
    if (point == ClassicPoint.OWN_BACKOFF) {
      // The client sleeps this long before it resends for a 503, and no abort wakes it.
      return (millis, thrown) ->
          millis instanceof Long ? Math.min((Long) millis, millisLeft()) : Then.PROCEED;
    }
    boolean sends = point == ClassicPoint.SEND && first instanceof HttpRequest;
    return sends && send(requireNonNull(first), socketOf(second)) ? this::received : null;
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

  private boolean isRequestAborted() {
    return isAborted()
        || (request instanceof HttpExecutionAware && ((HttpExecutionAware) request).isAborted());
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
      return ofThisCall && (isRequestAborted() || (hasAskedPool() && replacesResend()));
    }

    @Override
    public void setCancellable(Cancellable stage) {
      // Only a cache's revalidation in the background gets here, and that is not this call.
    }
  }
}
