package outrigger.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.InputStream;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Reply;
import outrigger.kit.Reply.Framing;
import outrigger.kit.Server;

@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#http1")
class AdmissionContractIT extends Contract {
  @Test
  void withNoPolicyItOnlyCounts() throws Exception {
    server = closedAfterwards(new Server(false, Reply.status(502)));
    for (int i = 0; i < 30; i++) {
      assertThat(client.get(server.url() + "/a?token=s3cret").text()).isEqualTo("status 502");
    }
    assertThat(server.hits()).hasSize(30);
    assertThat(Bean.destination(ObjectName.quote(server.url())).counts("Calls", "Failures"))
        .containsExactly(30, 30);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void healthyTrafficIsTheSameOnTheWireAndKeepsItsConnection(boolean tls) throws Exception {
    given(
        tls,
        "mode = off, deadline = 10s, retry {}, breaker {}, bulkhead {}",
        Reply.ok(),
        Reply.ok(),
        Reply.drip(200, Framing.CHUNKED, 1));
    get().text();
    dep.set("Mode", "enforce");
    for (int i = 0; i < 3; i++) {
      Thread.sleep(
          kind.is(Trait.ASYNC) ? 100 : 0); // it may pool its connection after the last byte
      get().text();
    }
    assertThat(server.hits().get(1).headers).isEqualTo(server.hits().get(0).headers);
    assertThat(server.connections()).isEqualTo(1);
    assertThat(dep.counts("Calls", "Attempts", "Successes")).containsOnly(3);
  }

  @Test
  void responsesWithoutABodyAreJudgedAtOnce() throws Exception {
    given("bulkhead.max-concurrent = 1", Reply.ok(), Reply.answer(204, ""));
    assertThat(client.send(new Request("HEAD", server.url())).status).isEqualTo(200);
    assertThat(get().status).isEqualTo(204);
    assertThat(dep.counts("Calls", "Successes")).containsOnly(2);
  }

  @Test
  void theBreakerOpensProbesAndCloses() throws Exception {
    given("breaker { min-calls = 4, open-for = 1h, probes = 2 }", Reply.status(500));
    for (int i = 0; i < 4; i++) {
      get().text();
    }
    assertThat(Expect.refused(ConnectException.class, "breaker", () -> send("POST", true)))
        .hasMessageEndingWith("had not been sent");
    assertThat(dep.counts("Calls", "RejectedByBreaker", "BreakerOpenings"))
        .containsExactly(5, 1, 1);
    server.script(Reply.ok());
    dep.set("OpenForMillis", 1L);
    Expect.eventually("it is half open", () -> dep.get("BreakerState").equals("HALF_OPEN"));
    get().text();
    get().text();
    assertThat(dep.get("BreakerState")).isEqualTo("CLOSED");
    assertThat(server.hits()).hasSize(2);
  }

  @Test
  void aBodyThatTheServerCutsIsAFailureAndThrottlingSparesTheBreaker() throws Exception {
    given("breaker.consecutive-failures = 1", Reply.status(429));
    get().text();
    server.script(Reply.closeAfter(Reply.head(200, "Content-Length: 9") + "x"));
    assertThat(dep.get("BreakerState")).isEqualTo("CLOSED");
    catchThrowable(() -> get().text());
    assertThat(dep.get("BreakerState")).isEqualTo("OPEN");
    assertThat(dep.count("Failures")).isEqualTo(2);
  }

  @Test
  void theBulkheadKeepsAHungDependencyToItsPlaces() throws Exception {
    given("deadline = 1500ms, bulkhead.max-concurrent = 3", Reply.hang());
    List<Future<Throwable>> calls = new ArrayList<>();
    for (int i = 0; i < 12; i++) {
      calls.add(Expect.inBackground(() -> catchThrowable(() -> send("POST", false))));
    }
    List<Throwable> errors = new ArrayList<>();
    for (Future<Throwable> call : calls) {
      errors.add(call.get());
    }
    assertThat(errors)
        .filteredOn(ConnectException.class::isInstance)
        .hasSize(9)
        .allMatch(e -> e.getMessage().contains("bulkhead"));
    assertThat(server.hits()).hasSize(3);
  }

  @Test
  void aWaiterGetsThePlaceThatComesFree() throws Exception {
    given("bulkhead { max-concurrent = 1, max-wait = 10s }", Reply.after(200, Reply.ok()));
    Future<String> first = Expect.inBackground(() -> get().text());
    server.awaitHits(1);
    assertThat(get().text()).isEqualTo(first.get());
    assertThat(server.hits().get(1).arrivedAt - server.hits().get(0).arrivedAt)
        .isGreaterThan(MILLISECONDS.toNanos(200));
  }

  @Test
  void aReaderOfASlowBodyHoldsAPlaceAndAnUnreadBodyDoesNot() throws Exception {
    assumeIsNot(Trait.EAGER);
    Reply stalled = Reply.hangAfter(Reply.head(200, "Content-Length: 9"));
    given("bulkhead.max-concurrent = 1", stalled);
    Expect.result(Expect.inBackground(this::get));
    Expect.result(Expect.inBackground(this::get)).release();
    Response third = Expect.result(Expect.inBackground(this::get));
    assertThat(dep.counts("Successes", "InFlight")).containsExactly(3, 0);

    Expect.inBackground(third::text);
    Expect.eventually("the reader is waiting", () -> dep.count("InFlight") == 1);
    Expect.refused(ConnectException.class, "bulkhead", this::get);
    server.dropConnections();
  }

  @Test
  void aLargeBodyArrivesWhole() throws Exception {
    char[] content = new char[3_000_000];
    Random random = new Random(5);
    for (int i = 0; i < content.length; i++) {
      content[i] = (char) random.nextInt(256);
    }
    given("deadline = 60s, bulkhead {}", Reply.answer(200, new String(content)));
    InputStream body = get().stream();
    StringBuilder read = new StringBuilder();
    for (int i = 0; i < 100_000; i++) {
      read.append((char) body.read());
    }
    assertThat(read.append(Response.rest(body)).toString().equals(new String(content))).isTrue();
    assertThat(dep.count("Successes")).isEqualTo(1);
  }

  @Test
  void aCallThroughAProxyBelongsToItsTargetAndATunnelIsNoSend() throws Exception {
    assumeFalse(kind.is(Trait.MINIMAL) || kind == Clients.REACTOR_0_9, "it is given no proxy");
    given(true, "");
    Server proxy = closedAfterwards(new Server(false, Reply.status(503), Reply.ok(), Reply.hang()));
    dep = Bean.protect("target.invalid", WITH_DEADLINE + ", " + FAST_RETRY);
    Request plain = Request.get("http://target.invalid/");
    plain.proxyPort = proxy.port();
    if (kind.isReactor()) {
      proxy.script(Reply.hang()); // it tunnels everything
    } else {
      assertThat(client.send(plain).text()).isEqualTo("ok");
    }

    Request tunnelled = Request.get("https://target.invalid/");
    tunnelled.proxyPort = proxy.port();
    assertThat(timesOut(() -> client.send(tunnelled))).hasMessageEndingWith("had not been sent");

    proxy.script(
        Reply.thenSilence(
            Reply.head(200, "Content-Length: 0"))); // and then the handshake gets no answer
    timesOut(() -> client.send(tunnelled));
  }

  @ParameterizedTest
  @EnumSource(Framing.class)
  void downloadsThatAreStoppedFromAnotherThreadLeaveNothingBehind(Framing framing)
      throws Exception {
    // Too long for the JDK to drain it in the background, which would hold up its reader.
    given("bulkhead.max-concurrent = 1, deadline = 10s", Reply.drip(200, framing, 1_000_000));
    for (int i = 0; i < 5; i++) {
      Response response = get();
      Future<Throwable> reader = Expect.inBackground(() -> catchThrowable(response::text));
      Expect.eventually("it is reading", () -> dep.count("InFlight") == 1);
      response.release();
      reader.get(5, SECONDS);
      assertThat(dep.count("InFlight")).isZero();
    }
  }

  @Test
  void aThreadThatOnlyLooksAtABodyIsNotCutWithIt() throws Exception {
    given(WITH_DEADLINE, Reply.drip(200, Framing.CLOSE, 1000));
    InputStream body = get().stream();
    Future<Throwable> reader = Expect.inBackground(() -> catchThrowable(() -> Response.rest(body)));
    while (!reader.isDone()) {
      catchThrowable(body::available);
    }
    assertThat(reader.get()).isInstanceOf(kind.timeout());
    server.script(Reply.ok());
    assertThat(get().text()).isEqualTo("ok");
  }

  @Test
  void aCancelWithinABodyIsNoFailure() throws Exception {
    assumeFalse(
        kind == Clients.URL_CONNECTION || kind.isJdk() || kind.isReactor(),
        "its body is stopped by closing it");
    given("", Reply.hangAfter(Reply.head(200, "Content-Length: 9") + "x"));
    Request request = Request.get(server.url());
    InputStream body = client.send(request).stream();
    body.read();
    request.cancel.run();
    Future<Throwable> rest = Expect.inBackground(() -> catchThrowable(() -> Response.rest(body)));
    Expect.eventually("the server sees the connection close", server.hits().get(0)::isAbandoned);
    catchThrowable(() -> rest.get(200, MILLISECONDS));
    assertThat(dep.count("Failures")).isZero();
  }

  @Test
  void aRedirectedHeadIsNoRetry() throws Exception {
    assumeIsNot(Trait.MINIMAL);
    given("", Reply.status(302, "Location: /next"), Reply.ok());
    assertThat(client.send(new Request("HEAD", server.url())).status).isEqualTo(200);
    assertThat(dep.counts("Calls", "Attempts")).containsOnly(1);
  }
}
