package outrigger.http;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.DataInputStream;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.FullBacklog;
import outrigger.kit.Link;
import outrigger.kit.Reply;
import outrigger.kit.Reply.Framing;
import outrigger.kit.Server;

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
    assertThatThrownBy(body.get()::read).isInstanceOf(SocketTimeoutException.class);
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
    Expect.endsAfter(0, SocketTimeoutException.class, "deadline", response::text);
  }

  @Test
  void theApplicationsOwnShorterTimeoutStillFires() throws Exception {
    given("deadline = 10s", Reply.hang());
    Request request = Request.get(server.url());
    request.timeoutMillis = 100;
    assertThatThrownBy(() -> client.send(request))
        .isInstanceOf(SocketTimeoutException.class)
        .hasMessageNotContaining("outrigger");
    assertThat(dep.counts("Failures", "Timeouts")).containsExactly(1, 0);
  }

  @Test
  void anInterruptFlagThatWasSetStaysSet() throws Exception {
    given(WITH_DEADLINE, Reply.hang());
    Thread.currentThread().interrupt();
    Throwable thrown = catchThrowable(this::get);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(thrown).isInstanceOf(InterruptedIOException.class);
  }

  @Test
  void theIdleTimeoutEndsSilenceAndSparesASlowStream() throws Exception {
    given(
        "idle-timeout = 400ms",
        Reply.drip(200, Framing.CHUNKED, 30),
        Reply.hangAfter(Reply.head(200, "Connection: close") + "x"));
    assertThat(get().text()).hasSize(30);
    Expect.endsAfter(
        400, SocketTimeoutException.class, "idle timeout of 400ms", () -> get().text());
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
    assertThat(get().text()).isEqualTo("ok");
    assertThat(neverClosed.read()).isEqualTo(-1);
    assertThat(server.connections()).isEqualTo(1);
  }

  private InputStream streamOfGet() {
    try {
      return get().stream();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
