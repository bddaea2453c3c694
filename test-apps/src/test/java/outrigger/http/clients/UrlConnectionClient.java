package outrigger.http.clients;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URL;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import outrigger.http.Client;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.kit.Tls;

/** The JDK's client. */
public final class UrlConnectionClient implements Client {
  /** One factory, since the JDK pools connections by it. */
  private static final class Trusting {
    static final SSLSocketFactory FACTORY = Tls.CONTEXT.getSocketFactory();
  }

  public UrlConnectionClient(Clients kind) {}

  public static HttpURLConnection open(Request request) throws IOException {
    Proxy proxy =
        request.proxyPort == 0
            ? Proxy.NO_PROXY
            : new Proxy(Proxy.Type.HTTP, new InetSocketAddress("127.0.0.1", request.proxyPort));
    HttpURLConnection connection = (HttpURLConnection) new URL(request.url).openConnection(proxy);
    if (connection instanceof HttpsURLConnection && request.trustsServer) {
      ((HttpsURLConnection) connection).setSSLSocketFactory(Trusting.FACTORY);
    }
    connection.setRequestMethod(request.method);
    connection.setRequestProperty("X-Mine", "1");
    connection.setReadTimeout(request.timeoutMillis);
    connection.setDoOutput(request.body != null);
    if (request.streamed) {
      connection.setChunkedStreamingMode(0);
    }
    request.cancel = connection::disconnect;
    return connection;
  }

  @Override
  public Response send(Request request) throws IOException {
    HttpURLConnection connection = open(request);
    if (request.body != null) {
      try (OutputStream out = connection.getOutputStream()) {
        out.write(request.body.getBytes(ISO_8859_1));
      }
    }
    int status = connection.getResponseCode();
    return new Response(
        status,
        connection::getHeaderField,
        status < 400 ? connection::getInputStream : connection::getErrorStream,
        connection::disconnect);
  }
}
