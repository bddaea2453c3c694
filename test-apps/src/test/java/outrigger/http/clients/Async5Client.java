package outrigger.http.clients;

import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLEngine;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManager;
import org.apache.hc.client5.http.impl.nio.PoolingAsyncClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.ClientTlsStrategyBuilder;
import org.apache.hc.core5.concurrent.FutureCallback;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.AsyncEntityProducer;
import org.apache.hc.core5.http.nio.AsyncResponseConsumer;
import org.apache.hc.core5.http.nio.CapacityChannel;
import org.apache.hc.core5.http.nio.entity.BasicAsyncEntityProducer;
import org.apache.hc.core5.http.nio.ssl.TlsStrategy;
import org.apache.hc.core5.http.nio.support.BasicRequestProducer;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.http2.config.H2Config;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.IOReactorConfig;
import org.apache.hc.core5.reactor.ssl.TlsDetails;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.http.Trait;
import outrigger.kit.Expect;

/**
 * The asynchronous clients of Apache 5, with a consumer that grants capacity only to a waiting
 * reader.
 */
@SuppressWarnings("deprecation")
public final class Async5Client extends Natives<CloseableHttpAsyncClient> {
  public Async5Client(Clients kind) {
    super(kind);
  }

  @Override
  public Response send(Request request) throws IOException {
    return await(start(request));
  }

  @Override
  public Future<Response> start(Request request) {
    BasicHttpRequest built = new BasicHttpRequest(request.method, URI.create(request.url));
    built.addHeader("X-Mine", "1");
    HttpClientContext context = HttpClientContext.create();
    context.setRequestConfig(Apache5Client.config(request));
    Feeder feeder = new Feeder();
    Future<?> call =
        clientFor(request)
            .execute(new BasicRequestProducer(built, body(request)), feeder, context, null);
    request.cancel = () -> call.cancel(true);
    feeder.pipe.cancel = request.cancel;
    return feeder.pipe.response;
  }

  @Override
  CloseableHttpAsyncClient build(Request options) throws Exception {
    CloseableHttpAsyncClient client =
        unstarted(
            options,
            ClientTlsStrategyBuilder.create()
                .setSslContext(tls(options))
                .setTlsDetailsFactory(Async5Client::negotiated)
                .build());
    client.start();
    return client;
  }

  @Override
  void dispose(CloseableHttpAsyncClient client) {
    Expect.inBackground(Executors.callable(() -> client.close(CloseMode.IMMEDIATE)));
  }

  private CloseableHttpAsyncClient unstarted(Request options, TlsStrategy tls) {
    if (!kind.is(Trait.POOLED)) {
      return kind.is(Trait.MINIMAL)
          ? HttpAsyncClients.createHttp2Minimal(H2Config.DEFAULT, IOReactorConfig.DEFAULT, tls)
          : HttpAsyncClients.customHttp2().setTlsStrategy(tls).build();
    }
    PoolingAsyncClientConnectionManagerBuilder builder =
        PoolingAsyncClientConnectionManagerBuilder.create()
            .setTlsStrategy(tls)
            .setMaxConnPerRoute(POOL_SIZE);
    if (kind.is(Trait.MULTIPLEXED)) {
      builder.setMessageMultiplexing(true);
    }
    PoolingAsyncClientConnectionManager pool = builder.build();
    return kind.is(Trait.MINIMAL)
        ? HttpAsyncClients.createMinimal(pool)
        : HttpAsyncClients.custom()
            .setConnectionManager(pool)
            .setDefaultCredentialsProvider(Apache5Client.credentials(options))
            .build();
  }

  /** Version 5.0 cannot find this out by itself on newer releases of Java. */
  private static TlsDetails negotiated(SSLEngine engine) {
    return new TlsDetails(engine.getSession(), engine.getApplicationProtocol());
  }

  private static AsyncEntityProducer body(Request request) {
    if (request.body == null) {
      return null;
    }
    return new BasicAsyncEntityProducer(bytes(request), ContentType.TEXT_PLAIN, request.streamed) {
      @Override
      public boolean isRepeatable() {
        return !request.streamed;
      }
    };
  }

  private static final class Feeder implements AsyncResponseConsumer<Boolean> {
    final Pipe pipe = new Pipe();

    private final AtomicReference<CapacityChannel> starved = new AtomicReference<>();
    private FutureCallback<Boolean> callback;
    private int status;
    private volatile boolean whole;

    @Override
    public void consumeResponse(
        HttpResponse response,
        EntityDetails entity,
        HttpContext context,
        FutureCallback<Boolean> done) {
      callback = done;
      status = response.getCode();
      pipe.headers =
          name ->
              Optional.ofNullable(response.getFirstHeader(name))
                  .map(header -> header.getValue())
                  .orElse(null);
      pipe.askForMore = this::grant;
      if (entity == null) {
        streamEnd(null);
      } else {
        pipe.begin(status);
      }
    }

    @Override
    public void informationResponse(HttpResponse response, HttpContext context) {}

    @Override
    public void updateCapacity(CapacityChannel channel) {
      starved.set(channel);
      pipe.add(ByteBuffer.allocate(0)); // so that a reader who is waiting asks again
    }

    @Override
    public void consume(ByteBuffer part) {
      pipe.add(part);
    }

    @Override
    public void streamEnd(List<? extends Header> trailers) {
      whole = true;
      callback.completed(true);
    }

    @Override
    public void failed(Exception error) {
      pipe.fail(error);
    }

    /** By now the client has pooled the connection. */
    @Override
    public void releaseResources() {
      if (whole) {
        pipe.begin(status);
        pipe.end();
      }
    }

    private void grant() {
      CapacityChannel channel = starved.getAndSet(null);
      try {
        if (channel != null) {
          channel.update(1 << 17);
        }
      } catch (IOException e) {
        pipe.fail(e);
      }
    }
  }
}
