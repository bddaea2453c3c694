package outrigger.http.apache4;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/** Apache HttpClient 4.3 to 4.5, as built by {@code HttpClientBuilder}. */
public final class Apache4Hooks extends Library {
  enum Point {
    EXECUTE,
    RETRY_EXEC,
    MAIN_EXEC,
    SEND,
    POOL_CONNECTION,
    CLOSE_CONNECTION,
    RETRY_INTERVAL,
    FORGET_BODY
  }

  public Apache4Hooks() {
    super("Apache HttpClient 4");
    around("org.apache.http.impl.client.InternalHttpClient", Point.EXECUTE, "doExecute(");
    lastArgument("org.apache.http.impl.execchain.RetryExec", Point.RETRY_EXEC, "execute(");
    lastArgument("org.apache.http.impl.execchain.MainClientExec", Point.MAIN_EXEC, "execute(");
    around("org.apache.http.protocol.HttpRequestExecutor", Point.SEND, "execute(");
    String holder = "org.apache.http.impl.execchain.ConnectionHolder";
    around(holder, Point.POOL_CONNECTION, "releaseConnection()");
    around(holder, Point.CLOSE_CONNECTION, "abortConnection()", "close()");
    around(
        "org.apache.http.impl.client.DefaultServiceUnavailableRetryStrategy",
        Point.RETRY_INTERVAL,
        "getRetryInterval()");
    around("org.apache.http.conn.EofSensorInputStream", Point.FORGET_BODY, "checkAbort()");
  }

  @Override
  public Adapter newAdapter(Services services) {
    return new Apache4Adapter(services);
  }
}
