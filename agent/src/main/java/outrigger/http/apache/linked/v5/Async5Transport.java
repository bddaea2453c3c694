package outrigger.http.apache.linked.v5;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hc.client5.http.HttpRequestRetryStrategy;
import org.apache.hc.client5.http.async.AsyncExecCallback;
import org.apache.hc.client5.http.async.AsyncExecChain;
import org.apache.hc.client5.http.async.AsyncExecRuntime;
import org.apache.hc.client5.http.impl.async.AsyncHttpRequestRetryExec;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpConnection;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Instead;
import outrigger.hook.Interception;
import outrigger.hook.Observed;
import outrigger.hook.Refusal;
import outrigger.http.Exchange;
import outrigger.http.apache.Async5Adapter;
import outrigger.http.apache.Async5Hooks.Point;
import outrigger.http.apache.ResendVeto;
import outrigger.support.FieldPath;
import outrigger.support.Reflection;

/** Follows an attempt through the client's pool, connect and stream, so that each can be ended. */
final class Async5Transport {
  private enum End {
    WHOLE,
    ABORTED
  }

  private static final FieldPath CONNECTION =
      new FieldPath("endpointRef.value.poolEntryRef.value.connRef.value");

  private final AtomicReference<@Nullable End> end = new AtomicReference<>();
  private final Async5Attempt attempt;
  private final Async5Exchange exchange;
  private final Async5Connecting connecting = new Async5Connecting();
  private volatile @Nullable Async5Stream stream;
  private volatile @Nullable Future<?> placeInQueue;
  private volatile AsyncExecChain.@Nullable Scope scope;

  private volatile boolean waitsForPool;
  private volatile boolean hasOwnConnection;
  private volatile boolean committed;
  private volatile boolean isHttp2;
  private volatile boolean sparesConnection;

  Async5Transport(Async5Attempt attempt, Async5Exchange exchange) {
    this.attempt = attempt;
    this.exchange = exchange;
  }

  @Nullable Interception intercept(Point point, Object self, @Nullable Object first)
      throws Exception {
    switch (point) {
      case OWN_RETRIES:
        return withVeto(self, (Object[]) requireNonNull(first));
      case JOIN_QUEUE:
        return waitsForPool ? new Observed(null, lease -> placeInQueue = (Future<?>) lease) : null;
      case CONNECT:
        return hasOwnConnection ? connecting.begins(self, first) : null;
      case MAIN_STEP:
        enterMainStep(self, (Object[]) requireNonNull(first));
        return null;
      case SEND:
        // In 5.0 a tunnel's request comes this way too.
        return ((HttpRequest) requireNonNull(first)).getMethod().equals("CONNECT")
            ? null
            : send(self);
      case ANSWER:
        answer(statusOf(requireNonNull(first)));
        return null;
      default:
        return sparesConnection ? new Instead(() -> giveBack((AsyncExecRuntime) self)) : null;
    }
  }

  /** Refusing a request on a shared connection would fail its neighbours, so it counts as sent. */
  void expect(Object request, boolean onSharedConnection) throws IOException {
    Async5Adapter.follow(request, attempt);
    if (onSharedConnection) {
      committed = true;
      attempt.committing();
    }
  }

  /**
   * The pool may call back on any thread, and the client then resolves and connects right there.
   */
  @SuppressWarnings("unchecked")
  Object leasing(Object callback) {
    if (!(callback instanceof FutureCallback) || waitsForPool) {
      return callback;
    }
    waitsForPool = true;
    return new Lease((FutureCallback<Object>) callback);
  }

  boolean waitsForPool() {
    return waitsForPool;
  }

  /**
   * The whole response has come, so the connection is the client's again.
   *
   * @throws IOException to keep it out of the pool, where an abort that has begun could reach it
   */
  void finished() throws IOException {
    stream = null;
    if (!end.compareAndSet(null, End.WHOLE) && end.get() == End.ABORTED && !isHttp2) {
      throw new InterruptedIOException("outrigger: the attempt has been aborted");
    }
  }

  /**
   * False if the client's call must not be cancelled as well: that could close a connection which
   * is now another call's, or lose one that the pool is just handing over.
   */
  boolean abort() {
    if (!end.compareAndSet(null, End.ABORTED) && end.get() == End.WHOLE) {
      return false;
    }
    if (waitsForPool) {
      Future<?> place = placeInQueue;
      return place != null && place.cancel(true);
    }
    Async5Stream current = stream;
    stream = null;
    connecting.abort();
    if (current != null) {
      sparesConnection = current.isHttp2();
      current.abort();
    }
    return true;
  }

  /** The response timeout that the application has set, or else its connection's. */
  long ownTimeout() {
    Async5Stream opened = stream;
    AsyncExecChain.Scope ofCall = scope;
    Timeout timeout =
        ofCall == null ? null : ofCall.clientContext.getRequestConfig().getResponseTimeout();
    if (timeout == null && opened != null) {
      timeout = opened.session.getSocketTimeout();
    } else if (timeout == null && ofCall != null && !committed) {
      Object connection = Reflection.get(() -> CONNECTION.read(ofCall.execRuntime));
      timeout = connection == null ? null : ((HttpConnection) connection).getSocketTimeout();
    }
    return timeout == null ? 0 : timeout.toNanoseconds();
  }

  void distrust() {
    Async5Stream current = stream;
    if (current != null && current.isHttp2()) {
      current.closeIfDead(exchange.workers());
    }
  }

  private void answer(int status) throws Refusal {
    IOException lost = attempt.lostReply(status);
    if (lost != null) {
      throw new Refusal(lost);
    }
    attempt.answered(status);
  }

  private void enterMainStep(Object step, Object[] arguments) throws Refusal {
    AsyncExecChain.Scope ofCall = (AsyncExecChain.Scope) arguments[2];
    scope = ofCall;
    Async5Adapter.follow(ofCall.execRuntime, attempt);
    boolean shared = step.getClass().getName().endsWith(".H2AsyncMainClientExec");
    try {
      expect(arguments[0], shared);
      attempt.mayHang(); // a refusal any later would fail the other streams of HTTP/2
    } catch (IOException aborted) {
      sparesConnection = true;
      throw new Refusal(aborted);
    }
  }

  private @Nullable Interception send(Object streamHandler) throws IllegalAccessException, Refusal {
    Async5Stream opened = new Async5Stream(streamHandler);
    Async5Adapter.follow(streamHandler, attempt);
    connecting.established();
    stream = opened;
    isHttp2 = opened.isHttp2();
    try {
      attempt.sending(opened.session);
    } catch (IOException aborted) {
      if (!committed) {
        throw new Refusal(aborted);
      }
    }
    return opened.isHttp2() ? new Observed(null, nothing -> resetIfAborted(opened)) : null;
  }

  /** A stream can be reset only once its headers are out. */
  private void resetIfAborted(Async5Stream opened) {
    if (attempt.isDropped()) {
      stream = opened;
      exchange.execute(this::abort);
    }
  }

  private static @Nullable Object giveBack(AsyncExecRuntime runtime) {
    if (!runtime.getClass().getName().endsWith("H2AsyncExecRuntime")) {
      runtime.markConnectionReusable(null, TimeValue.ofMinutes(3));
      runtime.releaseEndpoint();
    }
    return null;
  }

  /** HTTP/2 has the head as a list, of which the status comes first. */
  private static int statusOf(Object head) {
    if (head instanceof HttpResponse) {
      return ((HttpResponse) head).getCode();
    }
    List<?> headers = (List<?>) head;
    String first = headers.isEmpty() ? "" : String.valueOf(((Header) headers.get(0)).getValue());
    return first.matches("\\d{3}") ? Integer.parseInt(first) : Exchange.NO_STATUS;
  }

  private @Nullable Interception withVeto(Object retryStep, Object[] given)
      throws IllegalAccessException {
    HttpRequestRetryStrategy strategy =
        ResendVeto.of(retryStep, HttpRequestRetryStrategy.class, exchange);
    if (strategy == null) {
      return null;
    }
    return new Instead(
        () -> {
          new AsyncHttpRequestRetryExec(strategy)
              .execute(
                  (HttpRequest) given[0],
                  (AsyncEntityProducer) given[1],
                  (AsyncExecChain.Scope) given[2],
                  (AsyncExecChain) given[3],
                  (AsyncExecCallback) given[4]);
          return null;
        });
  }

  private final class Lease implements FutureCallback<Object> {
    private final FutureCallback<Object> callback;

    Lease(FutureCallback<Object> callback) {
      this.callback = callback;
    }

    @Override
    public void completed(Object endpoint) {
      waitsForPool = false;
      hasOwnConnection = true;
      attempt.onWire(() -> callback.completed(endpoint));
      if (attempt.isDropped()) {
        connecting.abort();
      }
    }

    @Override
    public void failed(Exception error) {
      callback.failed(error);
    }

    @Override
    public void cancelled() {
      callback.cancelled();
    }
  }
}
