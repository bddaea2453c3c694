package outrigger.http.urlconnection;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.Services;

/** The JDK's own client. For https, the woven class is the delegate inside the connection. */
public final class UrlConnectionHooks extends Library {
  static final String CONNECTION = "sun.net.www.protocol.http.HttpURLConnection";

  enum Point {
    CONNECT,
    OUTPUT,
    INPUT,
    DISCONNECT,
    WRITE_REQUEST,
    PARSE_RESPONSE,
    READ_HEAD,
    POOL_CONNECTION
  }

  public UrlConnectionHooks() {
    super("HttpURLConnection");
    around(CONNECTION, Point.INPUT, "getInputStream()");
    around(CONNECTION, Point.OUTPUT, "getOutputStream()");
    around(CONNECTION, Point.CONNECT, "connect()");
    around(CONNECTION, Point.DISCONNECT, "disconnect()");
    around(
        "sun.net.www.protocol.https.AbstractDelegateHttpsURLConnection",
        Point.CONNECT,
        "connect()");

    String client = "sun.net.www.http.HttpClient";
    around(
        client,
        Point.WRITE_REQUEST,
        "writeRequests(Lsun/net/www/MessageHeader;Lsun/net/www/http/PosterOutputStream;)");
    around(client, Point.PARSE_RESPONSE, "parseHTTP(");
    around(client, Point.READ_HEAD, "parseHTTPHeader(");
    around(client, Point.POOL_CONNECTION, "finished()");
  }

  @Override
  public Adapter newAdapter(Services services) {
    return new UrlConnectionAdapter(services);
  }
}
