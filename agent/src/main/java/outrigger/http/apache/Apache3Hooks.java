package outrigger.http.apache;

/** Commons HttpClient 3. */
public final class Apache3Hooks extends ClassicLibrary {
  private static final String IN = "org.apache.commons.httpclient.";

  public Apache3Hooks() {
    super("Commons HttpClient 3", "outrigger.http.apache.linked.v3.Apache3Factory");
    mayBeRelocated(IN, "HttpMethodDirector");
    shownBy(
        IN + "HttpClient",
        ClassicPoint.EXECUTE,
        ClassicPoint.SEND,
        ClassicPoint.ABORT,
        ClassicPoint.OPEN_BODY,
        ClassicPoint.POOL_CONNECTION);
    aroundAll(
        IN + "HttpClient",
        ClassicPoint.EXECUTE,
        "executeMethod(LHostConfiguration;LHttpMethod;LHttpState;)");
    lastArgument(
        IN + "MultiThreadedHttpConnectionManager", ClassicPoint.ASK_POOL, "doGetConnection(");
    onFailure(IN + "HttpConnection", ClassicPoint.CONNECT, "open()");
    String method = IN + "HttpMethodBase";
    around(method, ClassicPoint.SEND, "execute(");
    around(method, ClassicPoint.READ_STATUS, "readStatusLine(");
    around(method, ClassicPoint.OPEN_BODY, "readResponseBody(LHttpConnection;)");
    around(method, ClassicPoint.POOL_CONNECTION, "responseBodyConsumed()");
    around(method, ClassicPoint.ABORT, "abort()");
  }
}
