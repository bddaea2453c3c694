package outrigger.http.clients;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.Authenticator;
import java.net.CookieManager;
import java.net.PasswordAuthentication;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.http.Trait;

/**
 * java.net.http: {@code send} with the client's own stream, or {@code sendAsync} with a subscriber.
 */
public final class JdkClient extends Natives<HttpClient> {
  public JdkClient(Clients kind) {
    super(kind);
  }

  @Override
  public Response send(Request request) throws IOException {
    if (kind.is(Trait.ASYNC)) {
      return await(start(request));
    }
    request.cancel = Thread.currentThread()::interrupt;
    try {
      HttpResponse<InputStream> response =
          clientFor(request).send(message(request), BodyHandlers.ofInputStream());
      return new Response(
          response.statusCode(),
          name -> response.headers().firstValue(name).orElse(null),
          response::body,
          response.body());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public Future<Response> start(Request request) {
    Pipe pipe = new Pipe();
    CompletableFuture<?> call =
        clientFor(request)
            .sendAsync(
                message(request),
                head -> {
                  pipe.headers = name -> head.headers().firstValue(name).orElse(null);
                  return BodySubscribers.fromSubscriber(new Feeder(pipe, head.statusCode()));
                });
    request.cancel = () -> call.cancel(true);
    call.whenComplete(
        (response, error) -> {
          if (error != null) {
            pipe.response.completeExceptionally(error);
          }
        });
    return pipe.response;
  }

  @Override
  HttpClient build(Request options) throws Exception {
    HttpClient.Builder builder =
        HttpClient.newBuilder()
            .version(options.http2 ? HttpClient.Version.HTTP_2 : HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .sslContext(tls(options));
    if (options.proxyPort != 0) {
      builder.proxy(ProxySelector.of(proxy(options)));
    }
    if (options.logsIn) {
      builder.cookieHandler(new CookieManager()).authenticator(new Login());
    }
    return builder.build();
  }

  @Override
  void dispose(HttpClient client) {}

  private static HttpRequest message(Request request) {
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(URI.create(request.url))
            .method(request.method, body(request))
            .header("X-Mine", "1");
    return (request.timeoutMillis > 0
            ? builder.timeout(Duration.ofMillis(request.timeoutMillis))
            : builder)
        .build();
  }

  private static BodyPublisher body(Request request) {
    if (request.body == null) {
      return BodyPublishers.noBody();
    }
    InputStream once = stream(request);
    return request.streamed
        ? BodyPublishers.ofInputStream(() -> once)
        : BodyPublishers.ofByteArray(bytes(request));
  }

  /** Answers every challenge. */
  static final class Login extends Authenticator {
    @Override
    protected PasswordAuthentication getPasswordAuthentication() {
      return new PasswordAuthentication(USER, PASSWORD.toCharArray());
    }
  }

  private static final class Feeder implements Flow.Subscriber<List<ByteBuffer>> {
    private final Pipe pipe;
    private final int status;

    Feeder(Pipe pipe, int status) {
      this.pipe = pipe;
      this.status = status;
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      pipe.askForMore = () -> subscription.request(1);
      pipe.cancel = subscription::cancel;
      pipe.begin(status);
    }

    @Override
    public void onNext(List<ByteBuffer> parts) {
      pipe.add(ByteBuffer.allocate(0));
      parts.forEach(pipe::add);
    }

    @Override
    public void onError(Throwable error) {
      pipe.fail(error);
    }

    @Override
    public void onComplete() {
      pipe.end();
    }
  }
}
