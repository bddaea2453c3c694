package outrigger.http;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Hit;
import outrigger.kit.Link;
import outrigger.kit.Listener;
import outrigger.kit.Reply;

@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#http1")
class RetryContractIT extends Contract {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ridesOutTransientStatusesWithTheSameRequest(boolean tls) throws Exception {
    given(
        tls,
        FAST_RETRY,
        Reply.answer(503, new String(new char[70_000])),
        Reply.status(502),
        Reply.ok());
    assertThat(get().text()).isEqualTo("ok");
    assertThat(server.hits())
        .hasSize(3)
        .allMatch(hit -> hit.headers.equals(server.hits().get(0).headers));
    assertThat(dep.counts("Calls", "Attempts", "Retries", "RetrySuccesses", "Successes"))
        .containsExactly(1, 3, 2, 1, 1);
  }

  @Test
  void givesTheLastRealAnswerWhenAttemptsRunOut() throws Exception {
    given(
        FAST_RETRY,
        Reply.status(503),
        Reply.status(503),
        Reply.answer(503, "still down"),
        Reply.ok());
    Response last = get();
    assertThat(last.status).isEqualTo(503);
    assertThat(last.text()).isEqualTo("still down");
  }

  @Test
  void givesTheLastRealAnswerWhenTheBreakerOpensDuringTheBackoff() throws Exception {
    given("retry {}", Reply.answer(503, "come back", "Retry-After: 1"), Reply.ok());
    Future<String> call = Expect.inBackground(() -> get().text());
    server.awaitHits(1);
    dep.invoke("forceOpen");
    assertThat(Expect.result(call)).isEqualTo("come back");
  }

  @Test
  void leavesOtherStatusesAlone() throws Exception {
    given(FAST_RETRY);
    for (int status : new int[] {400, 404, 500, 501}) {
      server.script(Reply.status(status), Reply.ok());
      assertThat(get().text()).isEqualTo("status " + status);
    }
    assertThat(dep.counts("Successes", "Failures", "Retries")).containsExactly(3, 1, 0);
  }

  @Test
  void obeysRetryAfterOrGivesUpAtOnce() throws Exception {
    given(
        "deadline = 5s, " + FAST_RETRY,
        Reply.status(429, "Retry-After: 1"),
        Reply.status(429, "Retry-After: 60"),
        Reply.ok());
    assertThat(get().status).isEqualTo(429);
    assertThat(server.hits()).hasSize(2);
    assertThat(server.hits().get(1).arrivedAt - server.hits().get(0).arrivedAt)
        .isGreaterThan(SECONDS.toNanos(1));
  }

  @Test
  void theClientsOwnResendsDoNotMultiply() throws Exception {
    given(FAST_RETRY);
    for (Reply lost : Arrays.asList(Reply.reset(), Reply.closeAfter(""))) {
      server.script(lost);
      assertThatThrownBy(this::get)
          .isInstanceOf(IOException.class)
          .hasMessageNotContaining("outrigger");
      assertThat(server.hits()).hasSize(3);
    }
    assertThat(dep.counts("Calls", "Attempts")).containsExactly(2, 6);
  }

  @Test
  void norDoThoseAfterAWriteError() throws Exception {
    assumeReplaysBodies();
    assumeFalse(kind.name().startsWith("ASYNC_"), "a body that it wrote in part is not replayed");
    given("retry.methods = [PUT], " + FAST_RETRY, Reply.resetUnread());
    Request upload = new Request("PUT", server.url()).with(LARGER_THAN_ANY_BUFFER, false);
    assertThatThrownBy(() -> client.send(upload))
        .isInstanceOf(IOException.class)
        .hasMessageNotContaining("outrigger");
    assertThat(server.hits()).hasSize(3);
  }

  @Test
  void recoveryFromAStalePooledConnectionIsFree() throws Exception {
    assumeIs(Trait.RECOVERS);
    given("retry.max-attempts = 1", Reply.ok(), Reply.closeAfter(""), Reply.ok());
    get().text();
    assertThat(get().text()).isEqualTo("ok");
    assertThat(dep.counts("Calls", "Attempts")).containsExactly(2, 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST", "PUT"})
  void neverAddsASendOfAWriteThatMayHaveLanded(String method) throws Exception {
    given(FAST_RETRY);
    for (Reply reply : Arrays.asList(Reply.reset(), Reply.status(502))) {
      List<Integer> sends = new ArrayList<>();
      for (String mode : Arrays.asList("off", "enforce")) {
        dep.set("Mode", mode);
        server.script(reply);
        catchThrowable(() -> send(method, false).text());
        sends.add(server.hits().size());
      }
      assertThat(sends.get(1)).isBetween(1, sends.get(0));
    }
  }

  @Test
  void aWriteIsNotRepeatedAfterAnAttemptTimeoutAndAReadIs() throws Exception {
    given("attempt-timeout = 400ms, " + FAST_RETRY, Reply.hang(), Reply.hang(), Reply.ok());
    Expect.endsAfter(400, kind.timeout(), "attempt timeout of 400ms", () -> send("PUT", false));
    assertThat(get().text()).isEqualTo("ok");
    assertThat(server.hits()).hasSize(3);
    Expect.eventually("the lost attempt is closed", server.hits().get(1)::isAbandoned);
  }

  @Test
  void aPostIsNotRepeatedForWhatHappensAfterItsRedirect() throws Exception {
    assumeRedirectsWrites();
    given(FAST_RETRY, Reply.status(303, "Location: http://127.0.0.1:" + Listener.freePort()));
    assertThatThrownBy(() -> send("POST", false)).isInstanceOf(ConnectException.class);
    server.script(Reply.status(303, "Location: /receipt"), Reply.status(502));
    assertThat(send("POST", false).status).isEqualTo(502);
    assertThat(dep.counts("Calls", "Attempts")).containsExactly(2, 2);
  }

  @Test
  void aRetryStartsFromTheRequestAsItWasBeforeAnyRedirect() throws Exception {
    assumeReplaysBodies();
    assumeRedirectsWrites();
    given(
        "retry.methods = [POST], " + FAST_RETRY,
        Reply.status(303, "Location: /next"),
        Reply.status(503),
        Reply.ok());
    assertThat(send("POST", false).text()).isEqualTo("ok");
    assertThat(server.hits())
        .extracting(hit -> hit.line + " " + hit.body())
        .containsExactly(
            "POST / HTTP/1.1 the document", "GET /next HTTP/1.1 ", "POST / HTTP/1.1 the document");
  }

  @Test
  void aDeleteIsNotRepeatedForWhatHappensAfterItsRedirect() throws Exception {
    assumeRedirectsWrites();
    assumeFalse(
        kind.name().endsWith("_5_0"), "its own resend of a 503 goes back to the first request");
    given(FAST_RETRY, Reply.status(303, "Location: /next"), Reply.status(503));
    assertThat(client.send(new Request("DELETE", server.url())).status).isEqualTo(503);
    assertThat(server.hits()).filteredOn(hit -> hit.line.startsWith("DELETE / ")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPostThatWasNeverSentIsRetriedAndArrivesWhole(boolean streamed) throws Exception {
    assumeFalse(
        streamed && kind.name().matches("(APACHE|ASYNC)_[45].*"),
        "an interceptor may have read its entity");
    assumeFalse(
        kind.name().matches("APACHE_(3|4_0)|ASYNC_4.*"),
        "it writes the request before the handshake");
    given(true, "", Reply.ok());
    Link link = closedAfterwards(new Link("127.0.0.1", server.port()));
    link.freeze();
    String url = "https://127.0.0.1:" + link.port();
    dep = Bean.protect(url, "attempt-timeout = 1s, " + FAST_RETRY);
    Future<String> call =
        Expect.inBackground(
            () -> client.send(new Request("POST", url).with("charge 10", streamed)).text());
    Expect.eventually("the first attempt has timed out", () -> dep.count("Timeouts") == 1);
    link.thaw();
    assertThat(Expect.result(call)).isEqualTo("ok");
    assertThat(server.hits()).extracting(Hit::body).containsExactly("charge 10");
  }

  @Test
  void aRefusedConnectionIsRetriedAndEndsInTheClientsOwnError() throws Exception {
    String url = "http://127.0.0.1:" + Listener.freePort();
    dep = Bean.protect(url, FAST_RETRY);
    assertThatThrownBy(() -> client.send(new Request("POST", url).with("x", false)))
        .isInstanceOf(ConnectException.class)
        .hasMessageNotContaining("outrigger");
    assertThat(dep.counts("Calls", "Attempts", "Failures")).containsExactly(1, 3, 1);
  }

  @ParameterizedTest
  @CsvSource({"false, 200, 2", "true, 503, 1"})
  void onlyABodyThatCanBeReplayedIs(boolean streamed, int status, int sends) throws Exception {
    if (!streamed) {
      assumeReplaysBodies();
    }
    given(FAST_RETRY, Reply.status(503), Reply.ok());
    assertThat(send("PUT", streamed).status).isEqualTo(status);
    assertThat(server.hits()).hasSize(sends).extracting(Hit::body).containsOnly("the document");
  }

  @Test
  void aCertificateErrorIsNeverRetried() throws Exception {
    given(true, FAST_RETRY, Reply.ok());
    Request untrusting = Request.get(server.url());
    untrusting.trustsServer = false;
    Throwable error = catchThrowable(() -> client.send(untrusting));
    assertThat(kind == Clients.JDK ? error.getCause() : error)
        .isInstanceOf(SSLException.class); // send wraps it
    assertThat(server.connections()).isEqualTo(1);
    assumeFalse(
        kind.name().matches("APACHE_(3|4_[0-3])|ASYNC_4_0|REACTOR_.*"), "it lets that name pass");
    Bean.protect("localhost", FAST_RETRY);
    assertThatThrownBy(() -> client.get("https://localhost:" + server.port()))
        .as("the wrong name")
        .isInstanceOf(IOException.class);
    assertThat(server.connections()).isEqualTo(2);
  }

  @Test
  void theApplicationsCancelEndsTheCallAndItsRetries() throws Exception {
    given("retry {}, breaker.consecutive-failures = 2");
    for (Reply reply : Arrays.asList(Reply.hang(), Reply.status(503, "Retry-After: 9"))) {
      server.script(reply, Reply.ok());
      Request request = Request.get(server.url());
      Future<Throwable> call =
          Expect.inBackground(() -> catchThrowable(() -> client.send(request).text()));
      server.awaitHits(1);
      Thread.sleep(100);
      request.cancel.run();
      call.get(3, SECONDS);
      if (!kind.abortsOnCancel()) {
        server.dropConnections();
      }
      Expect.eventually("the call has ended", () -> dep.count("InFlight") == 0);
      assertThat(server.hits()).hasSize(1);
    }
    assertThat(dep.counts("Failures", "Retries")).containsExactly(1, 0);
  }

  private void assumeRedirectsWrites() {
    assumeFalse(
        kind.is(Trait.MINIMAL) || kind.name().matches("APACHE_3|REACTOR_.*"),
        "it does not redirect a write");
  }

  private void assumeReplaysBodies() {
    assumeFalse(kind.isReactor(), "every body is a publisher there");
  }
}
