package outrigger.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedInputStream;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpTimeoutException;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.http.HttpRequestInterceptor;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClients;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Reply;
import outrigger.kit.Server;
import outrigger.kit.Versions;

/**
 * What only java.net.http has. The tests are nested so that Java 8 can pass over them without
 * loading them.
 */
class JdkIT {
  @TestFactory
  @EnabledForJreRange(minVersion = 11)
  Stream<DynamicTest> cases() {
    return Stream.of(Cases.class.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .map(
            method ->
                DynamicTest.dynamicTest(
                    method.getName(),
                    () -> assertTimeoutPreemptively(Duration.ofSeconds(30), () -> run(method))));
  }

  private static void run(Method test) throws Throwable {
    try (Server server = new Server(false, Reply.ok())) {
      test.invoke(new Cases(server));
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static final class Cases {
    private final HttpClient client = HttpClient.newHttpClient();
    private final Server server;
    private final HttpRequest get;

    Cases(Server server) throws Exception {
      this.server = server;
      get = HttpRequest.newBuilder(URI.create(server.url())).build();
      client.send(get, BodyHandlers.ofString());
    }

    public void theApplicationsHandlerSeesOnlyTheLastResponse() throws Exception {
      server.script(Reply.status(503), Reply.answer(503, ""), Reply.ok());
      Bean.protect(server.url(), Contract.FAST_RETRY);
      List<Integer> seen = new CopyOnWriteArrayList<>();
      BodyHandler<String> handler =
          head -> {
            seen.add(head.statusCode());
            return BodySubscribers.ofString(UTF_8);
          };
      assertThat(client.send(get, handler).body()).isEqualTo("ok");
      assertThat(seen).containsExactly(200);
    }

    public void everyKindOfBodyThatStallsThrowsTheTimeout() throws Exception {
      server.script(Reply.hangAfter(Reply.head(200, "Content-Length: 99") + "line\n"));
      Bean dep = Bean.protect(server.url(), Contract.WITH_DEADLINE);
      Path file = Files.createTempFile("body", null);
      for (BodyHandler<?> whole :
          Arrays.asList(
              BodyHandlers.ofString(), BodyHandlers.discarding(), BodyHandlers.ofFile(file))) {
        timesOut(() -> client.send(get, whole));
      }
      Files.delete(file);
      BodyHandler<InputStream> mapped =
          head ->
              BodySubscribers.mapping(BodySubscribers.ofInputStream(), BufferedInputStream::new);
      timesOut(() -> Response.rest(client.send(get, mapped).body()));
      assertThatThrownBy(() -> client.send(get, BodyHandlers.ofLines()).body().count())
          .hasCauseInstanceOf(HttpTimeoutException.class);
      assertThat(dep.counts("Calls", "Timeouts", "Failures")).containsOnly(5);
    }

    public void aHandlerThatThrowsFailsTheCallAsItWouldAndIsNoFailureOfTheServer()
        throws Exception {
      server.script(Reply.drip(200, Reply.Framing.LENGTH, 1000));
      Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
      BodyHandler<String> broken =
          head -> {
            throw new IllegalArgumentException("the handler's own");
          };
      assertThatThrownBy(() -> client.send(get, broken))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessage("the handler's own");
      Expect.eventually("the server sees the connection close", server.hits().get(0)::isAbandoned);
      assertThat(dep.counts("Attempts", "Failures", "InFlight")).containsExactly(1, 0, 0);
    }

    public void aClientThatNobodyRefersToLastsThroughTheBackoff() throws Exception {
      server.script(Reply.answer(503, "", "Retry-After: 5"), Reply.ok());
      Bean.protect(server.url(), "retry {}");
      Future<String> call =
          HttpClient.newHttpClient()
              .sendAsync(get, BodyHandlers.ofString())
              .thenApply(response -> response.body());
      server.awaitHits(1);
      Thread.sleep(200);
      System.gc();
      assertThat(call.get(15, SECONDS)).isEqualTo("ok");
    }

    public void callbacksThatBlockOnOtherCallsDoNotStopTheirTimeouts() throws Exception {
      server.script(Reply.hang());
      Bean.protect(server.url(), Contract.WITH_DEADLINE);
      Function<Throwable, Throwable> again =
          error -> catchThrowable(() -> client.send(get, BodyHandlers.ofString()));
      List<Future<Throwable>> calls = new ArrayList<>();
      while (calls.size() < 100) {
        calls.add(
            client
                .sendAsync(get, BodyHandlers.ofString())
                .handle((response, error) -> again.apply(error)));
      }
      for (Future<Throwable> call : calls) {
        assertThat(call.get(15, SECONDS)).isInstanceOf(HttpTimeoutException.class);
      }
    }

    public void closingWaitsForTheCallsThatAreQueuedInTheAgent() throws Exception {
      assumeTrue(Versions.java() >= 21, "the client cannot be closed");
      server.script(Reply.after(100, Reply.ok()));
      Bean dep = Bean.protect(server.url(), "bulkhead { max-concurrent = 1, max-wait = 30s }");
      for (int i = 0; i < 4; i++) {
        client.sendAsync(get, BodyHandlers.ofString());
      }
      ((AutoCloseable) client).close();
      assertThat(dep.counts("Successes", "Failures")).containsExactly(4, 0);
      assertThatThrownBy(() -> client.send(get, BodyHandlers.ofString())).hasMessage("closed");
    }

    public void cancellingAStageThatHasEndedLeavesTheCallAlone() throws Exception {
      server.script(Reply.after(300, Reply.ok()));
      CompletableFuture<HttpResponse<String>> call = client.sendAsync(get, BodyHandlers.ofString());
      CompletableFuture<String> stage = call.thenApply(HttpResponse::body);
      stage.complete("a default");
      stage.cancel(true);
      assertThat(call.get().body()).isEqualTo("ok");
    }

    public void aSendInsideAnotherCallEndsWithThatOnesDeadline() throws Exception {
      server.script(Reply.hang());
      Bean.protect(server.url() + "/outer", Contract.WITH_DEADLINE);
      HttpRequestInterceptor login =
          (request, context) -> catchThrowable(() -> client.send(get, BodyHandlers.ofString()));
      try (CloseableHttpClient outer = HttpClients.custom().addInterceptorFirst(login).build()) {
        Contract.socketTimesOut(() -> outer.execute(new HttpGet(server.url() + "/outer")));
      }
    }

    public void aWebSocketIsLeftAlone() throws Exception {
      try (NettyServer echo = new NettyServer(false)) {
        Bean dep = Bean.protect("127.0.0.1:" + echo.port(), Contract.WITH_DEADLINE);
        CompletableFuture<String> answer = new CompletableFuture<>();
        WebSocket.Listener listener =
            new WebSocket.Listener() {
              @Override
              public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                answer.complete(text.toString());
                return null;
              }
            };
        client
            .newWebSocketBuilder()
            .buildAsync(URI.create("ws://127.0.0.1:" + echo.port() + "/echo"), listener)
            .get()
            .sendText("hello", true);
        assertThat(answer.get(10, SECONDS)).isEqualTo("hello");
        assertThat(dep.count("Calls")).isZero();
      }
    }

    private static void timesOut(ThrowingCallable call) {
      Expect.endsAfter(Contract.DEADLINE, HttpTimeoutException.class, "deadline", call);
    }
  }
}
