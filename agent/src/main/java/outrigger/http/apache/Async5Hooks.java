package outrigger.http.apache;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.Library;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;

/** The asynchronous clients of Apache HttpClient 5, on HTTP/1.1 and HTTP/2. */
public final class Async5Hooks extends Library {
  /** Public for the attempts, which are linked apart. */
  public enum Point {
    EXECUTE,
    OWN_RETRIES,
    LEASE,
    JOIN_QUEUE,
    CONNECT,
    MAIN_STEP,
    SEND,
    ANSWER,
    DISCARD_CONNECTION
  }

  /** An attempt, in terms that need none of the client's classes. */
  public interface Events {
    @Nullable Interception intercept(Point point, Object self, @Nullable Object first)
        throws Exception;

    /** Gives the callback that the pool is to call in place of that one. */
    Object leasing(Object callback);
  }

  /** Marks the producer of a call that the agent makes itself. */
  public interface Described {}

  private static final String CLIENT = Apache5Hooks.IN + "client5.http.impl.async.";
  private static final String CORE = Apache5Hooks.IN + "core5.";

  public Async5Hooks() {
    super("Apache HttpClient 5, async");
    mayBeRelocated(Apache5Hooks.IN, Apache5Hooks.LANDMARK);
    shownBy(CLIENT + "CloseableHttpAsyncClient", Point.EXECUTE, Point.MAIN_STEP, Point.SEND);
    aroundAll(CLIENT + "InternalAbstractHttpAsyncClient", Point.EXECUTE, "doExecute(");
    aroundAll(CLIENT + "AbstractMinimalHttpAsyncClientBase", Point.EXECUTE, "doExecute(");
    aroundAll(CLIENT + "AsyncHttpRequestRetryExec", Point.OWN_RETRIES, "execute(");
    for (String protocol : Arrays.asList("Http", "H2")) {
      aroundAll(CLIENT + protocol + "AsyncMainClientExec", Point.MAIN_STEP, "execute(");
      String runtime = CLIENT + "Internal" + protocol + "AsyncExecRuntime";
      around(runtime, Point.DISCARD_CONNECTION, "discardEndpoint()");
    }
    String pool = Apache5Hooks.IN + "client5.http.impl.nio.PoolingAsyncClientConnectionManager";
    lastArgument(pool, Point.LEASE, "lease(");
    around(CORE + "pool.StrictConnPool", Point.JOIN_QUEUE, "lease(");
    around(CORE + "pool.LaxConnPool", Point.JOIN_QUEUE, "lease(");
    around(pool, Point.CONNECT, "connect(");
    around(CORE + "reactor.SingleCoreIOReactor", Point.CONNECT, "connect(");
    for (String handler :
        Arrays.asList(
            "http.impl.nio.ClientHttp1StreamHandler", "http2.impl.nio.ClientH2StreamHandler")) {
      around(CORE + handler, Point.SEND, "commitRequest(");
    }
    around(CORE + "http.impl.nio.ClientHttp1StreamHandler", Point.ANSWER, "consumeHeader(");
    around(CORE + "http2.impl.nio.ClientH2StreamHandler", Point.ANSWER, "consumeHeader(");
  }

  @Override
  public Adapter newAdapter(Services services) {
    String factory = "outrigger.http.apache.linked.v5.Async5Factory";
    return new Async5Adapter(
        PerCopy.linking(factory, ExchangeFactory.class, this, services.weaving), services);
  }
}
