package outrigger.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.http.HttpEntity;
import org.apache.http.HttpHost;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.client.methods.RequestBuilder;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.entity.InputStreamEntity;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClientBuilder;
import org.apache.http.impl.client.HttpClients;
import outrigger.kit.Tls;

/** Apache HttpClient, through what 4.3 to 4.5 have in common. */
public final class Apache4Client implements Client {
  static final int POOL_SIZE = 4;

  private final Map<Boolean, CloseableHttpClient> byTrust = new ConcurrentHashMap<>();

  @Override
  public Response send(Request request) throws IOException {
    RequestConfig.Builder config = RequestConfig.custom().setSocketTimeout(request.timeoutMillis);
    if (request.proxyPort != 0) {
      config.setProxy(new HttpHost("127.0.0.1", request.proxyPort));
    }
    RequestBuilder builder =
        RequestBuilder.create(request.method)
            .setUri(request.url)
            .setConfig(config.build())
            .addHeader("X-Mine", "1");
    if (request.body != null) {
      byte[] bytes = request.body.getBytes(ISO_8859_1);
      builder.setEntity(
          request.streamed
              ? new InputStreamEntity(new ByteArrayInputStream(bytes), -1)
              : new ByteArrayEntity(bytes));
    }
    HttpUriRequest built = builder.build();
    request.cancel = built::abort;
    boolean trusting = request.trustsServer && request.url.startsWith("https");
    CloseableHttpResponse response =
        byTrust.computeIfAbsent(trusting, Apache4Client::newClient).execute(built);
    HttpEntity entity = response.getEntity();
    return new Response(
        response.getStatusLine().getStatusCode(),
        () -> entity == null ? null : entity.getContent(),
        response);
  }

  @SuppressWarnings("deprecation") // 4.3 has no other way
  private static CloseableHttpClient newClient(boolean trusting) {
    HttpClientBuilder builder = HttpClients.custom().setMaxConnPerRoute(POOL_SIZE);
    return (trusting ? builder.setSslcontext(Tls.CONTEXT) : builder).build();
  }
}
