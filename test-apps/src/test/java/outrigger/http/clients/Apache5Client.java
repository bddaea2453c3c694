package outrigger.http.clients;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicCredentialsProvider;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.SSLConnectionSocketFactory;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.InputStreamEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.http.Trait;

/** The classic client or the minimal one, through what all of Apache 5 has in common. */
@SuppressWarnings("deprecation")
public final class Apache5Client extends Natives<CloseableHttpClient> {
  public Apache5Client(Clients kind) {
    super(kind);
  }

  static RequestConfig config(Request request) {
    return RequestConfig.custom()
        .setResponseTimeout(Timeout.ofMilliseconds(request.timeoutMillis))
        .setProxy(request.proxyPort == 0 ? null : new HttpHost("127.0.0.1", request.proxyPort))
        .build();
  }

  static BasicCredentialsProvider credentials(Request options) {
    BasicCredentialsProvider credentials = new BasicCredentialsProvider();
    if (options.logsIn) {
      credentials.setCredentials(
          new AuthScope(null, -1), new UsernamePasswordCredentials(USER, PASSWORD.toCharArray()));
    }
    return credentials;
  }

  @Override
  public Response send(Request request) throws IOException {
    HttpUriRequestBase built = new HttpUriRequestBase(request.method, URI.create(request.url));
    built.setConfig(config(request));
    built.addHeader("X-Mine", "1");
    if (request.body != null) {
      built.setEntity(
          request.streamed
              ? new InputStreamEntity(stream(request), ContentType.TEXT_PLAIN)
              : new ByteArrayEntity(bytes(request), ContentType.TEXT_PLAIN));
    }
    request.cancel = built::cancel;
    CloseableHttpResponse response = clientFor(request).execute(built);
    HttpEntity entity = response.getEntity();
    return new Response(
        response.getCode(),
        name ->
            Optional.ofNullable(response.getFirstHeader(name))
                .map(header -> header.getValue())
                .orElse(null),
        () -> entity == null ? null : entity.getContent(),
        built::cancel);
  }

  @Override
  CloseableHttpClient build(Request options) throws Exception {
    PoolingHttpClientConnectionManager pool =
        PoolingHttpClientConnectionManagerBuilder.create()
            .setSSLSocketFactory(new SSLConnectionSocketFactory(tls(options)))
            .setMaxConnPerRoute(POOL_SIZE)
            .build();
    return kind.is(Trait.MINIMAL)
        ? HttpClients.createMinimal(pool)
        : HttpClients.custom()
            .setConnectionManager(pool)
            .setDefaultCredentialsProvider(credentials(options))
            .build();
  }

  @Override
  void dispose(CloseableHttpClient client) {
    client.close(CloseMode.IMMEDIATE);
  }
}
