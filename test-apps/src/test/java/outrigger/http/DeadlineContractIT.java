package outrigger.http;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.FullBacklog;
import outrigger.kit.Link;
import outrigger.kit.Reply;
import outrigger.kit.Reply.Framing;
import outrigger.kit.Server;
import outrigger.kit.Versions;

@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#http1")
class DeadlineContractIT extends Contract {

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void holdsWhileWaitingForTheHeadersAndClosesTheConnection(boolean tls) throws Exception {
    given(tls, WITH_DEADLINE, Reply.hang(), Reply.ok());
    assertThat(timesOut(() -> client.get(server.url() + "/pay?token=s3cret")))
        .hasMessageEndingWith("the request had been sent")
        .hasMessageNotContaining("s3cret")
        .hasNoCause();
    Expect.eventually("the server sees the connection close", server.hits().get(0)::isAbandoned);
    assertThat(get().text()).isEqualTo("ok");
    assertThat(dep.counts("Calls", "Attempts", "Timeouts", "Failures", "Successes"))
        .containsExactly(2, 2, 1, 1, 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void halfTheHeadersAreNoResponse(boolean tls) throws Exception {
    given(tls, WITH_DEADLINE, Reply.hangAfter("HTTP/1.1 200 OK\r\nContent-Length: 0\r\nX-More: "));
    timesOut(this::get);
  }

  @Test
  void holdsWhileConnecting() throws Exception {
    given("");
    String url = "http://127.0.0.1:" + closedAfterwards(new FullBacklog()).port();
    dep = Bean.protect(url, WITH_DEADLINE);
    assertThat(timesOut(() -> client.get(url)))
        .hasMessageEndingWith("the request had not been sent");
  }

  @Test
  void holdsInTheTlsHandshake() throws Exception {
    given(true, "");
    Link link = closedAfterwards(new Link("127.0.0.1", server.port()));
    link.freeze();
    String url = "https://127.0.0.1:" + link.port();
    dep = Bean.protect(url, WITH_DEADLINE);
    timesOut(() -> client.get(url));
  }

  @ParameterizedTest
  @CsvSource({"false, false", "false, true", "true, false", "true, true"})
  void holdsInABlockedUploadOnAPooledConnection(boolean tls, boolean streamed) throws Exception {
    given(tls, "", Reply.ok(), Reply.neverRead());
    get().text();
    dep.configure(WITH_DEADLINE);
    timesOut(
        () ->
            client.send(new Request("POST", server.url()).with(LARGER_THAN_ANY_BUFFER, streamed)));
    assertThat(server.hits().size()).isLessThanOrEqualTo(2);
    assertThat(dep.counts("Calls", "Timeouts")).containsExactly(2, 1);
  }

  @ParameterizedTest
  @CsvSource({
    "false, LENGTH",
    "false, CHUNKED",
    "false, CLOSE",
    "true, LENGTH",
    "true, CHUNKED",
    "true, CLOSE"
  })
  void aDrippingBodyThrowsAndNeverReadsAsItsEnd(boolean tls, Framing framing) throws Exception {
    given(tls, WITH_DEADLINE, Reply.drip(200, framing, 1000));
    AtomicReference<InputStream> body = new AtomicReference<>();
    timesOut(() -> Response.rest(body.updateAndGet(none -> streamOfGet())));
    // A byte that came with the deadline may still be in the client's buffer.
    assertThatThrownBy(() -> Response.rest(body.get())).isInstanceOf(kind.timeout());
    body.get().close();
    Expect.eventually("the server sees the connection close", server.hits().get(0)::isAbandoned);
    assertThat(dep.counts("Timeouts", "Failures", "Successes")).containsExactly(1, 1, 0);
  }

  @Test
  void holdsForAnErrorBodyAndForSingleByteReads() throws Exception {
    given(WITH_DEADLINE, Reply.drip(500, Framing.LENGTH, 1000));
    timesOut(
        () -> {
          InputStream body = get().stream();
          while (body.read() >= 0) {
            assertThat(body.available()).isNotNegative();
          }
        });
    assertThat(dep.counts("Calls", "Failures", "Timeouts")).containsExactly(1, 1, 1);
  }

  @Test
  void closingAStalledBodyReturns() throws Exception {
    given(
        WITH_DEADLINE,
        Reply.hangAfter(Reply.head(200, "Content-Length: 1000000") + "x"),
        Reply.ok());
    InputStream body = get().stream();
    assertThat(body.read()).isEqualTo('x');
    Expect.inBackground(
            Executors.callable(() -> assertThatCode(body::close).doesNotThrowAnyException()))
        .get(3, SECONDS);
    assertThat(get().text()).isEqualTo("ok");
  }

  @ParameterizedTest
  @CsvSource({"false, LENGTH", "true, CHUNKED", "true, CLOSE"})
  void aBodyThatHasArrivedStaysReadableAfterTheDeadline(boolean tls, Framing framing)
      throws Exception {
    assumeFalse(
        framing == Framing.CLOSE && kind.name().startsWith("ASYNC_4"),
        "it loses the end of a TLS stream");
    given(tls, WITH_DEADLINE, Reply.drip(200, framing, 3));
    Response response = get();
    Thread.sleep(DEADLINE + 100);
    assertThat(response.text()).isEqualTo("xxx");
    assertThat(dep.counts("Successes", "Failures", "Timeouts")).containsExactly(1, 0, 0);
  }

  @Test
  void aReaderThatComesLateToAStalledBodyIsStillFreed() throws Exception {
    given(WITH_DEADLINE, Reply.hangAfter(Reply.head(200, "Content-Length: 10") + "x"));
    Response response = get();
    Thread.sleep(DEADLINE + 100);
    Expect.endsAfter(0, kind.timeout(), "deadline", response::text);
  }

  @Test
  void theApplicationsOwnShorterTimeoutStillFires() throws Exception {
    given("deadline = 10s", Reply.hang());
    Request request = Request.get(server.url());
    request.timeoutMillis = 100;
    assertThatThrownBy(() -> client.send(request))
        .isInstanceOf(kind.isReactor() ? IOException.class : kind.timeout())
        .hasMessageNotContaining("outrigger");
    assertThat(dep.counts("Failures", "Timeouts")).containsExactly(1, 0);
  }

  @Test
  void anInterruptFlagThatWasSetStaysSetUnlessTheClientTakesIt() throws Exception {
    given(WITH_DEADLINE, Reply.ok());
    List<Boolean> stillSet = new ArrayList<>();
    for (String mode : Arrays.asList("off", "enforce")) {
      dep.set("Mode", mode);
      Thread.currentThread().interrupt();
      catchThrowable(this::get);
      stillSet.add(Thread.interrupted());
      server.dropConnections();
      server.script(Reply.hang());
    }
    assertThat(stillSet.get(1) || !stillSet.get(0)).isTrue();
  }

  @Test
  void theIdleTimeoutEndsSilenceAndSparesASlowStream() throws Exception {
    given(
        "idle-timeout = 400ms",
        Reply.drip(200, Framing.CHUNKED, 30),
        Reply.hangAfter(Reply.head(200, "Connection: close") + "x"));
    assertThat(get().text()).hasSize(30);
    Expect.endsAfter(400, kind.timeout(), "idle timeout of 400ms", () -> get().text());
  }

  @Test
  void aDeadlineFromTheDefaultsEndsAtTheHeadersOfAnEventStream() throws Exception {
    given(
        "", Reply.drip(200, Framing.CHUNKED, 35, "Content-Type: text/event-stream; charset=utf-8"));
    Bean.AGENT.configure("defaults.http." + WITH_DEADLINE);
    assertThat(get().text()).hasSize(35);
    dep.configure(WITH_DEADLINE);
    timesOut(() -> get().text());
  }

  @Test
  void coversRedirectsToAnotherHost() throws Exception {
    assumeIsNot(Trait.MINIMAL);
    Server elsewhere = closedAfterwards(new Server(false, Reply.hang()));
    given(WITH_DEADLINE, Reply.status(302, "Location: " + elsewhere.url()));
    timesOut(this::get);
    assertThat(dep.counts("Calls", "Attempts")).containsExactly(1, 1);
  }

  @Test
  void aFinishedCallsDeadlineNeverReachesItsPooledConnection() throws Exception {
    given(
        WITH_DEADLINE, Reply.drip(200, Framing.LENGTH, 2), Reply.after(DEADLINE + 200, Reply.ok()));
    InputStream neverClosed = get().stream();
    new DataInputStream(neverClosed).readFully(new byte[2]);
    if (kind != Clients.URL_CONNECTION) {
      assertThat(neverClosed.read())
          .as("the end, at which this client pools its connection")
          .isEqualTo(-1);
    }
    dep.configure("deadline = off");
    if (kind.is(Trait.ASYNC)) {
      Thread.sleep(DEADLINE / 2); // it may pool the connection only after it has signalled the end
    }
    assertThat(get().text()).isEqualTo("ok");
    assertThat(neverClosed.read()).isEqualTo(-1);
    assertThat(server.connections()).isEqualTo(1);
  }

  @Test
  void holdsOnVirtualThreadsWhoseWaitsPinNoCarrier() throws Exception {
    assumeTrue(Versions.java() >= 21 && !kind.is(Trait.ASYNC));
    int calls = kind.is(Trait.POOLED) ? Client.POOL_SIZE : 50; // a backoff keeps its connection
    given("retry.budget.reserve = 100", Reply.answer(502, "", "Retry-After: 2"));
    ExecutorService threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    List<Future<String>> texts = new ArrayList<>();
    while (texts.size() < calls) {
      texts.add(threads.submit(() -> get().text()));
    }
    server.awaitHits(calls);
    assertThat(dep.count("Retries")).as("all were waiting at once").isZero();
    server.script(Reply.ok());
    for (Future<String> text : texts) {
      assertThat(text.get()).isEqualTo("ok");
    }
    dep.configure(WITH_DEADLINE);
    server.script(Reply.hang(), Reply.drip(200, Framing.LENGTH, 1000));
    for (int i = 0; i < 2; i++) {
      Expect.result(threads.submit(() -> timesOut(() -> get().text())));
    }
  }

  @Test
  void holdsWhenAFastBodyStopsAndWhenItsReaderDoes() throws Exception {
    String start = Reply.head(200, "Content-Length: 9000000") + new String(new char[8_000_000]);
    given("idle-timeout = 400ms, bulkhead.max-concurrent = 1", Reply.hangAfter(start));
    InputStream body = get().stream();
    new DataInputStream(body).readFully(new byte[4_000_000]);
    Expect.eventually(
        "a reader that has gone away is not in flight", () -> dep.count("InFlight") == 0);
    Thread.sleep(500);
    new DataInputStream(body).readFully(new byte[3_000_000]);
    Expect.endsAfter(300, kind.timeout(), "idle timeout", () -> Response.rest(body));
  }

  private InputStream streamOfGet() {
    try {
      return get().stream();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
