package outrigger.http.clients;

import java.io.IOException;
import org.apache.http.HttpHost;
import org.apache.http.client.HttpClient;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.conn.ClientConnectionManager;
import org.apache.http.conn.params.ConnManagerParams;
import org.apache.http.conn.scheme.PlainSocketFactory;
import org.apache.http.conn.scheme.Scheme;
import org.apache.http.conn.scheme.SchemeRegistry;
import org.apache.http.conn.scheme.SocketFactory;
import org.apache.http.conn.ssl.SSLSocketFactory;
import org.apache.http.impl.client.DefaultHttpClient;
import org.apache.http.impl.conn.PoolingClientConnectionManager;
import org.apache.http.impl.conn.tsccm.ThreadSafeClientConnManager;
import org.apache.http.params.BasicHttpParams;
import org.apache.http.params.HttpParams;
import org.apache.http.protocol.BasicHttpContext;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;

/** {@code DefaultHttpClient}, through what 4.0 to 4.5 have in common. */
@SuppressWarnings("deprecation")
public final class Apache4DefaultClient extends Natives<DefaultHttpClient> {
  public Apache4DefaultClient(Clients kind) {
    super(kind);
  }

  @Override
  public Response send(Request request) throws IOException {
    HttpRequestBase built = Apache4Messages.request(request);
    built.getParams().setIntParameter("http.socket.timeout", request.timeoutMillis);
    built.getParams().setBooleanParameter("http.protocol.expect-continue", false); // on in 4.0
    if (request.proxyPort != 0) {
      built
          .getParams()
          .setParameter("http.route.default-proxy", new HttpHost("127.0.0.1", request.proxyPort));
    }
    HttpClient client = clientFor(request);
    return Apache4Messages.response(
        client.execute(built, new BasicHttpContext()), request.cancel::run);
  }

  @Override
  DefaultHttpClient build(Request options) throws Exception {
    SchemeRegistry schemes = new SchemeRegistry();
    schemes.register(new Scheme("http", (SocketFactory) new PlainSocketFactory(), 80));
    SSLSocketFactory secure = new SSLSocketFactory(tls(options));
    schemes.register(
        kind == Clients.APACHE_4_0
            ? new Scheme("https", (SocketFactory) secure, 443)
            : Later.scheme(secure));
    DefaultHttpClient client = new DefaultHttpClient(pool(schemes), null);
    client.setCredentialsProvider(Apache4Messages.credentials(options));
    return client;
  }

  @Override
  void dispose(DefaultHttpClient client) {
    client.getConnectionManager().shutdown();
  }

  private ClientConnectionManager pool(SchemeRegistry schemes) {
    if (kind == Clients.APACHE_4_0 || kind == Clients.APACHE_4_1) {
      HttpParams params = new BasicHttpParams();
      ConnManagerParams.setMaxConnectionsPerRoute(params, route -> POOL_SIZE);
      return new ThreadSafeClientConnManager(params, schemes);
    }
    return Later.pool(schemes);
  }

  /** What 4.0 lacks. */
  private static final class Later {
    static Scheme scheme(SSLSocketFactory secure) {
      return new Scheme("https", 443, secure);
    }

    static ClientConnectionManager pool(SchemeRegistry schemes) {
      PoolingClientConnectionManager pool = new PoolingClientConnectionManager(schemes);
      pool.setDefaultMaxPerRoute(POOL_SIZE);
      return pool;
    }
  }
}
