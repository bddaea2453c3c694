package outrigger.http.apache;

import java.util.Arrays;

/**
 * Apache HttpClient 4.0 to 4.5: the builder's clients, the minimal one and {@code
 * DefaultHttpClient}.
 */
public final class Apache4Hooks extends ClassicLibrary {
  static final String IN = "org.apache.http.";
  static final String LANDMARK = "HttpEntityEnclosingRequest";

  public Apache4Hooks() {
    super("Apache HttpClient 4", "outrigger.http.apache.linked.v4.Apache4Factory");
    mayBeRelocated(IN, LANDMARK);
    shownBy(
        IN + "client.HttpClient",
        ClassicPoint.EXECUTE,
        ClassicPoint.SEND,
        ClassicPoint.POOL_CONNECTION);
    around(IN + "protocol.HttpRequestExecutor", ClassicPoint.SEND, "execute(");
    around(IN + "conn.EofSensorInputStream", ClassicPoint.FORGET_BODY, "checkAbort()");
    for (String connection :
        Arrays.asList("DefaultBHttpClientConnection", "AbstractHttpClientConnection")) {
      around(IN + "impl." + connection, ClassicPoint.WRITE, "sendRequestHeader(");
    }
    for (String pool :
        Arrays.asList("PoolingHttpClientConnectionManager", "PoolingClientConnectionManager")) {
      around(IN + "impl.conn." + pool, ClassicPoint.LEASE, "leaseConnection(");
    }
    executionChains();
    requestDirectors();
  }

  /** From 4.3 on. */
  private void executionChains() {
    aroundAll(IN + "impl.client.InternalHttpClient", ClassicPoint.EXECUTE, "doExecute(");
    aroundAll(IN + "impl.client.MinimalHttpClient", ClassicPoint.EXECUTE, "doExecute(");
    String chain = IN + "impl.execchain.";
    lastArgument(chain + "RetryExec", ClassicPoint.OWN_RETRIES, "execute(");
    lastArgument(chain + "MainClientExec", ClassicPoint.MAIN_STEP, "execute(");
    lastArgument(chain + "MinimalClientExec", ClassicPoint.MAIN_STEP, "execute(");
    around(chain + "ConnectionHolder", ClassicPoint.POOL_CONNECTION, "releaseConnection()");
    around(
        chain + "ConnectionHolder", ClassicPoint.CLOSE_CONNECTION, "abortConnection()", "close()");
    aroundAll(chain + "ServiceUnavailableRetryExec", ClassicPoint.OWN_BACKOFF, "execute(");
  }

  /** All there is before 4.3, and deprecated since. */
  private void requestDirectors() {
    aroundAll(
        IN + "impl.client.AbstractHttpClient",
        ClassicPoint.EXECUTE,
        "execute(LHttpHost;LHttpRequest;LHttpContext;)",
        "doExecute(");
    String pools = IN + "impl.conn.";
    around(pools + "PoolingClientConnectionManager", ClassicPoint.ASK_POOL, "requestConnection(");
    around(
        pools + "tsccm.ThreadSafeClientConnManager", ClassicPoint.ASK_POOL, "requestConnection(");
    for (String connection :
        Arrays.asList("AbstractClientConnAdapter", "ManagedClientConnectionImpl")) {
      around(pools + connection, ClassicPoint.POOL_CONNECTION, "releaseConnection()");
      around(pools + connection, ClassicPoint.CLOSE_CONNECTION, "abortConnection()");
    }
    around(IN + "client.methods.HttpRequestBase", ClassicPoint.ABORT, "abort()");
    around(IN + "client.methods.AbstractExecutionAwareRequest", ClassicPoint.ABORT, "abort()");
  }
}
