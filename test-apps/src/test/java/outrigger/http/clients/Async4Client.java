package outrigger.http.clients;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.http.HttpEntity;
import org.apache.http.HttpResponse;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.client.methods.HttpUriRequest;
import org.apache.http.config.RegistryBuilder;
import org.apache.http.entity.ContentType;
import org.apache.http.impl.nio.client.CloseableHttpAsyncClient;
import org.apache.http.impl.nio.client.HttpAsyncClients;
import org.apache.http.impl.nio.conn.PoolingNHttpClientConnectionManager;
import org.apache.http.impl.nio.reactor.DefaultConnectingIOReactor;
import org.apache.http.nio.ContentDecoder;
import org.apache.http.nio.IOControl;
import org.apache.http.nio.client.methods.HttpAsyncMethods;
import org.apache.http.nio.conn.NoopIOSessionStrategy;
import org.apache.http.nio.conn.SchemeIOSessionStrategy;
import org.apache.http.nio.conn.ssl.SSLIOSessionStrategy;
import org.apache.http.nio.protocol.AbstractAsyncResponseConsumer;
import org.apache.http.protocol.HttpContext;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.http.Response;
import outrigger.http.Trait;
import outrigger.kit.Expect;

/** HttpAsyncClient 4, with a consumer that suspends its input while nobody reads. */
@SuppressWarnings("deprecation")
public final class Async4Client extends Natives<CloseableHttpAsyncClient> {
  /** Version 4.0 hangs in TLS 1.3. */
  private static final String[] UP_TO_TLS_1_2 = {"TLSv1.2"};

  public Async4Client(Clients kind) {
    super(kind);
  }

  @Override
  public Response send(Request request) throws IOException {
    return await(start(request));
  }

  @Override
  public Future<Response> start(Request request) {
    HttpRequestBase built = Apache4Messages.request(request);
    built.setConfig(Apache4Client.config(request));
    Pipe pipe = new Pipe();
    Future<?> call =
        clientFor(request).execute(HttpAsyncMethods.create(built), new Feeder(pipe), null);
    request.cancel = () -> call.cancel(true);
    pipe.cancel = ((HttpUriRequest) built)::abort;
    return pipe.response;
  }

  @Override
  CloseableHttpAsyncClient build(Request options) throws Exception {
    PoolingNHttpClientConnectionManager pool =
        new PoolingNHttpClientConnectionManager(
            new DefaultConnectingIOReactor(),
            RegistryBuilder.<SchemeIOSessionStrategy>create()
                .register("http", NoopIOSessionStrategy.INSTANCE)
                .register(
                    "https",
                    new SSLIOSessionStrategy(
                        tls(options),
                        UP_TO_TLS_1_2,
                        null,
                        SSLIOSessionStrategy.STRICT_HOSTNAME_VERIFIER))
                .build());
    pool.setDefaultMaxPerRoute(POOL_SIZE);
    CloseableHttpAsyncClient client =
        kind.is(Trait.MINIMAL)
            ? HttpAsyncClients.createMinimal(pool)
            : HttpAsyncClients.custom()
                .setConnectionManager(pool)
                .setDefaultCredentialsProvider(Apache4Messages.credentials(options))
                .build();
    client.start();
    return client;
  }

  @Override
  void dispose(CloseableHttpAsyncClient client) {
    Expect.inBackground(
        () -> {
          client.close(); // which takes its time
          return null;
        });
  }

  private static final class Feeder extends AbstractAsyncResponseConsumer<Boolean> {
    private static final int PART = 65_536;

    private final Pipe pipe;
    private boolean whole;

    Feeder(Pipe pipe) {
      this.pipe = pipe;
    }

    @Override
    protected void onResponseReceived(HttpResponse response) {
      pipe.headers = name -> Apache4Messages.header(response, name);
      pipe.begin(response.getStatusLine().getStatusCode());
    }

    @Override
    protected void onEntityEnclosed(HttpEntity entity, ContentType type) {}

    @Override
    protected void onContentReceived(ContentDecoder decoder, IOControl control) throws IOException {
      byte[] part = new byte[PART];
      int count = decoder.read(ByteBuffer.wrap(part));
      if (count > 0) {
        boolean suspends = !decoder.isCompleted();
        pipe.askForMore = suspends ? control::requestInput : () -> {};
        if (suspends) {
          control.suspendInput();
        }
        pipe.add(ByteBuffer.wrap(part, 0, count));
      }
    }

    @Override
    protected Boolean buildResult(HttpContext context) {
      whole = true;
      return true;
    }

    @Override
    protected void releaseResources() {
      if (whole) {
        // Not before the client has pooled the connection, which it does next.
        CompletableFuture.runAsync(pipe::end, task -> Expect.inBackground(() -> later(task)));
      } else {
        pipe.fail(getException() != null ? getException() : new CancellationException());
      }
    }

    private static Object later(Runnable task) throws InterruptedException {
      Thread.sleep(5);
      task.run();
      return null;
    }
  }
}
