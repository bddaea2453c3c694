package outrigger.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.Callable;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.apache.commons.httpclient.methods.GetMethod;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.HttpClients;

/** A GET through each blocking client, whose body is read 8 KB at a time. */
final class BlockingGets {
  private static final byte[] BUFFER = new byte[8192];

  /** The check sleeps for a millisecond on every call. */
  private static final String STALE_CHECK = "http.connection.stalecheck";

  private BlockingGets() {}

  static Callable<Long> urlConnection(URI address) throws IOException {
    URL url = address.toURL();
    return () -> drain(url.openConnection().getInputStream());
  }

  static Callable<Long> apache3(URI address) {
    var client = new org.apache.commons.httpclient.HttpClient();
    client.getHttpConnectionManager().getParams().setBooleanParameter(STALE_CHECK, false);
    String url = address.toString();
    return () -> {
      GetMethod get = new GetMethod(url);
      client.executeMethod(get);
      return drain(get.getResponseBodyAsStream());
    };
  }

  static Callable<Long> apache4(URI address) {
    return through(HttpClients.createDefault(), address);
  }

  @SuppressWarnings("deprecation")
  static Callable<Long> apache4Default(URI address) {
    var client = new org.apache.http.impl.client.DefaultHttpClient();
    client.getParams().setBooleanParameter(STALE_CHECK, false);
    return through(client, address);
  }

  static Callable<Long> apache5(URI address) {
    CloseableHttpClient client =
        org.apache.hc.client5.http.impl.classic.HttpClients.createDefault();
    return () ->
        client.execute(
            new org.apache.hc.client5.http.classic.methods.HttpGet(address),
            response -> drain(response.getEntity().getContent()));
  }

  static Callable<Long> okHttp2(URI address) {
    var client = new com.squareup.okhttp.OkHttpClient();
    var request = new com.squareup.okhttp.Request.Builder().url(address.toString()).build();
    return () -> drain(client.newCall(request).execute().body().byteStream());
  }

  static Callable<Long> okHttp5(URI address) {
    OkHttpClient client = new OkHttpClient();
    Request request = new Request.Builder().url(address.toString()).build();
    return () -> drain(client.newCall(request).execute().body().byteStream());
  }

  static Callable<Long> jdk(URI address) {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    HttpRequest request = HttpRequest.newBuilder(address).build();
    return () -> drain(client.send(request, BodyHandlers.ofInputStream()).body());
  }

  static long drain(InputStream body) throws IOException {
    long total = 0;
    try (body) {
      for (int count = body.read(BUFFER); count >= 0; count = body.read(BUFFER)) {
        total += count;
      }
    }
    return total;
  }

  private static Callable<Long> through(org.apache.http.client.HttpClient client, URI address) {
    return () -> drain(client.execute(new HttpGet(address)).getEntity().getContent());
  }
}
