package shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.http.client.HttpClient;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.entity.StringEntity;
import org.apache.http.impl.client.BasicResponseHandler;
import org.apache.http.impl.client.HttpClients;

/** The payments service, through Apache HttpClient. */
final class Payments {
  private final HttpClient client =
      HttpClients.custom().setMaxConnPerRoute(Workers.COUNT).setMaxConnTotal(Workers.COUNT).build();
  private final String url;

  Payments(String url) {
    this.url = url;
  }

  void charge(long order) throws IOException {
    HttpPost request = new HttpPost(url);
    request.setEntity(new StringEntity("order=" + order, UTF_8));
    client.execute(request, new BasicResponseHandler());
  }
}
