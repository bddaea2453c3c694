package outrigger.http.clients;

import java.io.IOException;
import org.apache.http.HttpHost;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.config.RegistryBuilder;
import org.apache.http.conn.socket.ConnectionSocketFactory;
import org.apache.http.conn.socket.PlainConnectionSocketFactory;
import org.apache.http.conn.ssl.SSLConnectionSocketFactory;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.impl.conn.PoolingHttpClientConnectionManager;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.http.Trait;

/** The builder's client or the minimal one, through what 4.3 to 4.5 have in common. */
public final class Apache4Client extends Natives<CloseableHttpClient> {
  public Apache4Client(Clients kind) {
    super(kind);
  }

  static RequestConfig config(Request request) {
    return RequestConfig.custom()
        .setSocketTimeout(request.timeoutMillis)
        .setProxy(request.proxyPort == 0 ? null : new HttpHost("127.0.0.1", request.proxyPort))
        .build();
  }

  @Override
  public Response send(Request request) throws IOException {
    HttpRequestBase built = Apache4Messages.request(request);
    built.setConfig(config(request));
    CloseableHttpResponse response = clientFor(request).execute(built);
    return Apache4Messages.response(response, response);
  }

  @Override
  CloseableHttpClient build(Request options) throws Exception {
    PoolingHttpClientConnectionManager pool =
        new PoolingHttpClientConnectionManager(
            RegistryBuilder.<ConnectionSocketFactory>create()
                .register("http", new PlainConnectionSocketFactory())
                .register("https", new SSLConnectionSocketFactory(tls(options)))
                .build());
    pool.setDefaultMaxPerRoute(POOL_SIZE);
    return kind.is(Trait.MINIMAL)
        ? HttpClients.createMinimal(pool)
        : HttpClients.custom()
            .setConnectionManager(pool)
            .setDefaultCredentialsProvider(Apache4Messages.credentials(options))
            .build();
  }

  @Override
  void dispose(CloseableHttpClient client) throws IOException {
    client.close();
  }
}
