package outrigger.http.clients;

import java.io.Closeable;
import java.net.URI;
import org.apache.http.HttpEntity;
import org.apache.http.HttpResponse;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.CredentialsProvider;
import org.apache.http.client.methods.HttpDelete;
import org.apache.http.client.methods.HttpEntityEnclosingRequestBase;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.client.methods.HttpHead;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.client.methods.HttpPut;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.entity.ByteArrayEntity;
import org.apache.http.entity.InputStreamEntity;
import org.apache.http.impl.client.BasicCredentialsProvider;
import outrigger.http.Client;
import outrigger.http.Request;
import outrigger.http.Response;

/** Requests and responses in what all of Apache 4 has in common. */
final class Apache4Messages {
  private Apache4Messages() {}

  static HttpRequestBase request(Request request) {
    HttpRequestBase built = withMethod(request);
    built.setURI(URI.create(request.url));
    built.addHeader("X-Mine", "1");
    request.cancel = ((HttpUriRequest) built)::abort;
    return built;
  }

  static Response response(HttpResponse response, Closeable release) {
    HttpEntity entity = response.getEntity();
    return new Response(
        response.getStatusLine().getStatusCode(),
        name -> header(response, name),
        () -> entity == null ? null : entity.getContent(),
        release);
  }

  static CredentialsProvider credentials(Request options) {
    CredentialsProvider credentials = new BasicCredentialsProvider();
    if (options.logsIn) {
      credentials.setCredentials(
          AuthScope.ANY, new UsernamePasswordCredentials(Client.USER, Client.PASSWORD));
    }
    return credentials;
  }

  private static HttpRequestBase withMethod(Request request) {
    if (request.body == null) {
      if (request.method.equals("DELETE")) {
        return new HttpDelete();
      }
      return request.method.equals("HEAD") ? new HttpHead() : new HttpGet();
    }
    HttpEntityEnclosingRequestBase upload =
        request.method.equals("PUT") ? new HttpPut() : new HttpPost();
    upload.setEntity(
        request.streamed
            ? new InputStreamEntity(Natives.stream(request), -1)
            : new ByteArrayEntity(Natives.bytes(request)));
    return upload;
  }

  static String header(HttpResponse response, String name) {
    return response.containsHeader(name) ? response.getFirstHeader(name).getValue() : null;
  }
}
