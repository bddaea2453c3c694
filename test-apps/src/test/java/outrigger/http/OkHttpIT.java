package outrigger.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import okhttp3.CacheControl;
import okhttp3.Call;
import okhttp3.Dispatcher;
import okhttp3.EventListener;
import okhttp3.FormBody;
import okhttp3.MultipartBody;
import okhttp3.OkHttpClient;
import okhttp3.RequestBody;
import okhttp3.WebSocket;
import okhttp3.WebSocketListener;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Hit;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** What only OkHttp has: interceptors, listeners, a dispatcher and a timeout of the whole call. */
class OkHttpIT {
  private final OkHttpClient.Builder builder = new OkHttpClient.Builder();
  private final List<String> events = new CopyOnWriteArrayList<>();
  private Server server;

  @BeforeEach
  void start() throws IOException {
    server = new Server(false, Reply.ok());
    get(builder.build()).execute().close();
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({"false, true", "true, true", "true, false"})
  void interceptorsAndListenersSeeOneCall(boolean enqueued, boolean intercepted) throws Exception {
    server.script(Reply.status(503, "Retry-After: 1"), Reply.reset(), Reply.ok());
    Bean.protect(server.url(), "retry.max-attempts = 4");
    if (intercepted) {
      builder.addInterceptor(
          chain -> {
            events.add("intercepted");
            return chain.proceed(chain.request());
          });
    }
    Call call = get(builder.eventListener(new Recorder()).build());
    assertThat((enqueued ? enqueue(call).get() : call.execute()).body().string()).isEqualTo("ok");
    assertThat(events)
        .isEqualTo(
            intercepted
                ? Arrays.asList("start", "intercepted", "end")
                : Arrays.asList("start", "end"));
    assertThat(call.isCanceled()).isFalse();
  }

  @Test
  void theCallBelongsWhereAnInterceptorSendsIt() throws Exception {
    Bean dep = Bean.protect(server.url() + "/real", "");
    builder.addInterceptor(
        chain -> chain.proceed(chain.request().newBuilder().url(server.url() + "/real").build()));
    get(builder.build()).execute().body().string();
    assertThat(dep.counts("Calls", "Successes")).containsOnly(1);
  }

  @Test
  void theApplicationsCallTimeoutAndCancelAllReachACallInItsBackoff() throws Exception {
    server.script(Reply.status(503, "Retry-After: 9"));
    Bean dep = Bean.protect(server.url(), "retry {}");
    OkHttpClient client = builder.build();
    Future<okhttp3.Response> timed =
        enqueue(get(client.newBuilder().callTimeout(300, MILLISECONDS).build()));
    assertThat(catchThrowable(() -> timed.get(3, SECONDS)))
        .hasCauseInstanceOf(InterruptedIOException.class);

    Future<okhttp3.Response> cancelled = enqueue(get(client));
    Expect.eventually(
        "it has given up its turn",
        () -> server.hits().size() == 2 && client.dispatcher().runningCallsCount() == 0);
    Thread.sleep(50);
    client.dispatcher().cancelAll();
    assertThat(catchThrowable(() -> cancelled.get(3, SECONDS))).hasRootCauseMessage("Canceled");
    assertThat(dep.counts("Attempts", "InFlight")).containsExactly(2, 0);
  }

  @Test
  void aCallTimeoutCountsTheBackoffs() throws Exception {
    server.script(Reply.status(503, "Retry-After: 1"), Reply.after(1500, Reply.ok()));
    Bean.protect(server.url(), "retry {}");
    Future<okhttp3.Response> call = enqueue(get(builder.callTimeout(2, SECONDS).build()));
    assertThat(catchThrowable(call::get).getCause())
        .isInstanceOf(InterruptedIOException.class)
        .hasMessage("timeout");
  }

  @Test
  void theLibrarysOwnBodiesAreReplayed(@TempDir Path folder) throws Exception {
    Bean.protect(server.url(), Contract.FAST_RETRY);
    RequestBody file =
        RequestBody.create(Files.write(folder.resolve("f"), new byte[] {'x'}).toFile(), null);
    RequestBody form = new FormBody.Builder().add("a", "b").build();
    for (RequestBody body :
        Arrays.asList(
            file, form, new MultipartBody.Builder().addPart(file).addPart(form).build())) {
      server.script(Reply.status(503), Reply.ok());
      builder
          .build()
          .newCall(new okhttp3.Request.Builder().url(server.url()).put(body).build())
          .execute()
          .close();
      assertThat(server.hits())
          .hasSize(2)
          .extracting(Hit::body)
          .containsOnly(server.hits().get(0).body());
    }
  }

  @Test
  void itsOwnResendOfA503CountsTowardTheAttempts() throws Exception {
    server.script(Reply.status(503, "Retry-After: 0"));
    Bean.protect(server.url(), Contract.FAST_RETRY);
    get(builder.build()).execute().close();
    assertThat(server.hits()).hasSize(3);
  }

  @Test
  void aCallThatAnInterceptorPassesToAnotherClientCountsOnceAndIsNotDoubled() throws Exception {
    Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
    Client lower = Clients.APACHE_4_5.create();
    builder.addNetworkInterceptor(
        chain -> {
          lower.send(
              new Request(chain.request().method(), server.url() + "/").with("charge 10", false));
          throw new IOException("the reply is lost between the layers");
        });
    Call post =
        builder
            .retryOnConnectionFailure(false)
            .build()
            .newCall(
                new okhttp3.Request.Builder()
                    .url(server.url())
                    .post(RequestBody.create(new byte[1]))
                    .build());
    server.script(Reply.ok());

    assertThatThrownBy(post::execute).hasMessageContaining("between the layers");
    assertThat(server.hits()).hasSize(1);
    assertThat(dep.counts("Calls", "Attempts")).containsOnly(1);
  }

  @Test
  void aWebSocketIsLeftAlone() throws Exception {
    try (NettyServer echo = new NettyServer(false)) {
      String url = "http://127.0.0.1:" + echo.port();
      Bean dep = Bean.protect(url, Contract.WITH_DEADLINE);
      CompletableFuture<String> answer = new CompletableFuture<>();
      WebSocketListener listener =
          new WebSocketListener() {
            @Override
            public void onMessage(WebSocket socket, String text) {
              answer.complete(text);
            }
          };
      builder
          .build()
          .newWebSocket(new okhttp3.Request.Builder().url(url + "/echo").build(), listener)
          .send("hello");
      assertThat(answer.get(10, SECONDS)).isEqualTo("hello");
      assertThat(dep.count("Calls")).isZero();
    }
  }

  @Test
  void aCallTimeoutIsAFailureAndEndsTheRetries() {
    server.script(Reply.hang());
    Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
    assertThatThrownBy(get(builder.callTimeout(300, MILLISECONDS).build())::execute)
        .hasMessage("timeout");
    assertThat(dep.counts("Attempts", "Failures")).containsOnly(1);
  }

  @Test
  void anAnswerFromTheCacheSaysNothingOfTheServer() throws Exception {
    Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
    okhttp3.Request onlyIfCached =
        new okhttp3.Request.Builder()
            .url(server.url())
            .cacheControl(CacheControl.FORCE_CACHE)
            .build();
    assertThat(builder.build().newCall(onlyIfCached).execute().code()).isEqualTo(504);
    assertThat(dep.counts("Calls", "Retries", "Failures")).containsExactly(1, 0, 0);
  }

  @Test
  void aCallOutlastsTheShutdownOfItsExecutor() throws Exception {
    server.script(Reply.status(503, "Retry-After: 1"), Reply.ok());
    Bean.protect(server.url(), "retry {}");
    OkHttpClient client = builder.build();
    Future<okhttp3.Response> call = enqueue(get(client));
    client.dispatcher().executorService().shutdown();
    assertThat(call.get().body().string()).isEqualTo("ok");
  }

  @Test
  void aCallThatItsExecutorRejectsAfterABackoffHoldsNothing() throws Exception {
    server.script(Reply.status(503, "Retry-After: 1"), Reply.ok());
    Bean dep = Bean.protect(server.url(), "retry {}");
    ExecutorService narrow = new ThreadPoolExecutor(0, 1, 1, SECONDS, new SynchronousQueue<>());
    Future<okhttp3.Response> call =
        enqueue(get(builder.dispatcher(new Dispatcher(narrow)).build()));
    Callable<Object> forEver = () -> new SynchronousQueue<>().take();
    Expect.eventually(
        "its thread is taken", () -> catchThrowable(() -> narrow.submit(forEver)) == null);
    assertThatThrownBy(call::get).hasMessageContaining("executor rejected");
    Expect.eventually("it is forgotten", () -> dep.count("InFlight") == 0);
    narrow.shutdownNow();
  }

  private Call get(OkHttpClient client) {
    return client.newCall(new okhttp3.Request.Builder().url(server.url()).build());
  }

  private static Future<okhttp3.Response> enqueue(Call call) {
    return outrigger.http.clients.OkHttpClient.enqueue(call);
  }

  private final class Recorder extends EventListener {
    @Override
    public void callStart(Call call) {
      events.add("start");
    }

    @Override
    public void callEnd(Call call) {
      events.add("end");
    }

    @Override
    public void callFailed(Call call, IOException error) {
      events.add("failed");
    }

    @Override
    public void canceled(Call call) {
      events.add("cancelled");
    }
  }
}
