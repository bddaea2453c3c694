package outrigger.http.clients;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import org.reactivestreams.Subscription;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.kit.Tls;
import reactor.core.Disposable;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import reactor.netty.transport.ProxyProvider;

/**
 * Reactor Netty, used as Spring's WebClient uses it: the body is subscribed to apart from the head.
 */
public final class ReactorClient extends Natives<HttpClient> {
  private final List<ConnectionProvider> pools = new CopyOnWriteArrayList<>();

  public ReactorClient(Clients kind) {
    super(kind);
  }

  @Override
  public Response send(Request request) throws IOException {
    return await(start(request));
  }

  @Override
  public Future<Response> start(Request request) {
    Pipe pipe = new Pipe();
    Disposable call =
        clientFor(request)
            .request(HttpMethod.valueOf(request.method))
            .uri(request.url)
            .send(
                (head, out) ->
                    request.body == null
                        ? out
                        : out.send(Mono.fromCallable(() -> Unpooled.wrappedBuffer(bytes(request)))))
            .responseConnection(
                (head, connection) -> {
                  pipe.headers = head.responseHeaders()::get;
                  Flux<ByteBuf> body = connection.inbound().receive();
                  body.subscribe(new Feeder(pipe, head.status().code()));
                  return Mono.empty();
                })
            .subscribe(null, pipe::fail);
    request.cancel =
        () -> {
          call.dispose();
          pipe.fail(new CancellationException());
        };
    return pipe.response;
  }

  @Override
  HttpClient build(Request options) throws Exception {
    ConnectionProvider pool =
        ConnectionProvider.builder("test")
            .maxConnections(POOL_SIZE)
            .pendingAcquireMaxCount(-1)
            .build();
    pools.add(pool);
    HttpClient client =
        HttpClient.create(pool)
            .followRedirect(true)
            .compress(true)
            .headers(headers -> headers.set("X-Mine", "1"));
    if (options.timeoutMillis > 0) {
      client = client.responseTimeout(Duration.ofMillis(options.timeoutMillis));
    }
    if (options.http2) {
      client = client.protocol(HttpProtocol.H2);
    }
    if (trusts(options)) {
      SslContextBuilder builder =
          SslContextBuilder.forClient().trustManager(Tls.trustManager().getAcceptedIssuers());
      SslContext tls =
          builder.applicationProtocolConfig(options.http2 ? offerHttp2() : null).build();
      client = client.secure(spec -> spec.sslContext(tls));
    }
    return options.proxyPort == 0 ? client : Proxied.through(client, proxy(options));
  }

  @Override
  void dispose(HttpClient client) {
    pools.forEach(ConnectionProvider::dispose);
  }

  /** For a client or a server that speaks only HTTP/2. */
  public static ApplicationProtocolConfig offerHttp2() {
    return new ApplicationProtocolConfig(
        ApplicationProtocolConfig.Protocol.ALPN,
        ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
        ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
        "h2");
  }

  /** Apart, since 0.9 has these classes elsewhere. */
  private static final class Proxied {
    static HttpClient through(HttpClient client, InetSocketAddress proxy) {
      return client.proxy(spec -> spec.type(ProxyProvider.Proxy.HTTP).address(proxy));
    }
  }

  private static final class Feeder extends BaseSubscriber<ByteBuf> {
    private final Pipe pipe;
    private final int status;

    Feeder(Pipe pipe, int status) {
      this.pipe = pipe;
      this.status = status;
    }

    @Override
    protected void hookOnSubscribe(Subscription subscription) {
      pipe.askForMore = () -> request(1);
      pipe.cancel = this::cancel;
      pipe.begin(status);
    }

    @Override
    protected void hookOnNext(ByteBuf part) {
      pipe.add(part.nioBuffer());
    }

    @Override
    protected void hookOnError(Throwable error) {
      pipe.fail(error);
    }

    @Override
    protected void hookOnComplete() {
      pipe.end();
    }
  }
}
