package outrigger.http.jdk.linked;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;
import outrigger.http.MadeResponse;

/** A response that the agent has made. Without a body, it is the head that a handler sees. */
final class MadeJdkResponse implements HttpResponse<Object>, HttpResponse.ResponseInfo {
  private final MadeResponse made;
  private final HttpRequest request;
  private final @Nullable Object body;

  MadeJdkResponse(MadeResponse made, HttpRequest request, @Nullable Object body) {
    this.made = made;
    this.request = request;
    this.body = body;
  }

  @Override
  public int statusCode() {
    return made.status;
  }

  @Override
  public HttpHeaders headers() {
    Map<String, List<String>> all = new HashMap<>();
    made.headers.forEach((name, value) -> all.put(name, List.of(value)));
    return HttpHeaders.of(all, (name, value) -> true);
  }

  @Override
  public @Nullable Object body() {
    return body;
  }

  @Override
  public HttpRequest request() {
    return request;
  }

  @Override
  public URI uri() {
    return request.uri();
  }

  @Override
  public HttpClient.Version version() {
    return HttpClient.Version.HTTP_1_1;
  }

  @Override
  public Optional<HttpResponse<Object>> previousResponse() {
    return Optional.empty();
  }

  @Override
  public Optional<SSLSession> sslSession() {
    return Optional.empty();
  }

  @Override
  public String toString() {
    return "(" + request.method() + " " + request.uri().getRawPath() + ") " + made.status;
  }
}
