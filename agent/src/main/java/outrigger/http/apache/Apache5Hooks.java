package outrigger.http.apache;

/** The classic clients of Apache HttpClient 5. */
public final class Apache5Hooks extends ClassicLibrary {
  static final String IN = "org.apache.hc.";
  static final String LANDMARK = "core5.http.EntityDetails";

  public Apache5Hooks() {
    super("Apache HttpClient 5", "outrigger.http.apache.linked.v5.Apache5Factory");
    mayBeRelocated(IN, LANDMARK);
    String classic = IN + "client5.http.impl.classic.";
    shownBy(
        classic + "CloseableHttpClient",
        ClassicPoint.EXECUTE,
        ClassicPoint.ASK_POOL,
        ClassicPoint.SEND,
        ClassicPoint.POOL_CONNECTION);
    aroundAll(classic + "InternalHttpClient", ClassicPoint.EXECUTE, "doExecute(");
    aroundAll(classic + "MinimalHttpClient", ClassicPoint.EXECUTE, "doExecute(");
    aroundAll(classic + "HttpRequestRetryExec", ClassicPoint.OWN_RETRIES, "execute(");
    String runtime = classic + "InternalExecRuntime";
    around(runtime, ClassicPoint.ASK_POOL, "acquireEndpoint(");
    around(runtime, ClassicPoint.POOL_CONNECTION, "releaseEndpoint()");
    around(runtime, ClassicPoint.CLOSE_CONNECTION, "discardEndpoint()", "cancel()");
    around(classic + "ResponseEntityProxy", ClassicPoint.TRAILERS, "getTrailers()");
    around(
        IN + "core5.http.impl.io.HttpRequestExecutor",
        ClassicPoint.SEND,
        "execute(LClassicHttpRequest;LHttpClientConnection;LHttpResponseInformationCallback;");
    around(
        IN + "core5.http.impl.io.DefaultBHttpClientConnection",
        ClassicPoint.WRITE,
        "sendRequestHeader(");
    around(IN + "core5.http.io.EofSensorInputStream", ClassicPoint.FORGET_BODY, "checkAbort()");
    around(IN + "core5.util.TimeValue", ClassicPoint.OWN_BACKOFF, "sleep()");
  }
}
