package outrigger.http;

import io.netty.channel.Channel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLException;
import org.reactivestreams.Publisher;
import outrigger.http.clients.ReactorClient;
import outrigger.kit.Tls;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.resources.LoopResources;

/**
 * A server for what {@link Server} does not speak: HTTP/2 over TLS, and WebSocket. The path says
 * what it does.
 */
final class NettyServer implements AutoCloseable {
  private static final LoopResources THREADS = LoopResources.create("server", 1, true);

  final List<String> paths = new CopyOnWriteArrayList<>();
  final AtomicInteger abandoned = new AtomicInteger();

  private final Set<Channel> connections = ConcurrentHashMap.newKeySet();
  private final DisposableServer server;

  NettyServer(boolean http2) throws SSLException {
    HttpServer plain =
        HttpServer.create()
            .runOn(THREADS)
            .host("127.0.0.1")
            .port(0)
            .doOnChannelInit((observer, channel, address) -> connections.add(channel))
            .handle(this::handle);
    SslContext tls =
        SslContextBuilder.forServer(Tls.keys())
            .applicationProtocolConfig(ReactorClient.offerHttp2())
            .build();
    server =
        (http2
                ? plain
                    .protocol(HttpProtocol.H2)
                    .http2Settings(settings -> settings.initialWindowSize(1 << 25))
                    .secure(spec -> spec.sslContext(tls))
                : plain)
            .bindNow();
  }

  int port() {
    return server.port();
  }

  int connections() {
    return connections.size();
  }

  @Override
  public void close() {
    connections.forEach(Channel::close);
    server.dispose();
  }

  private Publisher<Void> handle(HttpServerRequest request, HttpServerResponse response) {
    String path = request.uri();
    paths.add(path);
    Mono<Void> never = Mono.<Void>never().doOnCancel(abandoned::incrementAndGet);
    switch (path) {
      case "/echo":
        return response.sendWebsocket(
            (in, out) ->
                out.sendString(in.receive().asString().delayElements(Duration.ofSeconds(1))));
      case "/hang":
        return never;
      case "/stall":
        return response.sendString(Flux.just("x").concatWith(never.cast(String.class)));
      case "/slow":
        return response.sendString(Mono.just("slow").delaySubscription(Duration.ofSeconds(3)));
      case "/flaky":
        int status = Collections.frequency(paths, path) < 3 ? 502 : 200;
        return request
            .receive()
            .then(response.status(status).sendString(Mono.just("status " + status)).then());
      default:
        return response.sendString(Mono.just("ok"));
    }
  }
}
