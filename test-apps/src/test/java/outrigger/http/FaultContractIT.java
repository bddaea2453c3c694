package outrigger.http;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Hit;
import outrigger.kit.Listener;
import outrigger.kit.Reply;
import outrigger.kit.Reply.Framing;
import outrigger.kit.Versions;

/** Each fault beside a server that really misbehaves, inside TLS. */
@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#http1")
class FaultContractIT extends Contract {
  private static final String TEXT = "0123456789abcdefghij";

  @Test
  void aStatusLooksLikeTheServersOwnAndNothingIsSent() throws Exception {
    given(true, "", Reply.answer(404, "gone", "X-Why: moved"));
    Response real = get();
    List<Object> expected =
        Arrays.asList(
            real.status, real.header("x-why"), real.header("Content-Length"), real.text());
    inject("status { code = 404, headers.X-Why = moved, body = gone }");
    server.script(Reply.ok());
    for (Request request : Arrays.asList(Request.get(server.url()), post(false), post(true))) {
      Response made = client.send(request);
      assertThat(
              Arrays.asList(
                  made.status, made.header("x-why"), made.header("Content-Length"), made.text()))
          .isEqualTo(expected);
    }
    assertThat(send("HEAD").text()).isEmpty();
    assertThat(server.hits()).isEmpty();
    assertThat((String[]) dep.get("FaultsByKind")).containsExactly("status 4");
  }

  @Test
  void aStatusThatConnectsGivesItsConnectionBackWhenItIsRead() throws Exception {
    given("deadline = 5s, faults.status { code = 502, body = down, connects = true }", Reply.ok());
    for (int i = 0; i <= Client.POOL_SIZE; i++) {
      assertThat(client.send(post(false)).text()).isEqualTo("down");
    }
    assertThat(server.hits()).isEmpty();
    int connections = kind.name().matches("APACHE_[45].*") ? 1 : 0;
    Expect.eventually("the server has accepted", () -> server.connections() == connections);
    Bean.AGENT.invoke("stopFaults");
    assertThat(get().text()).isEqualTo("ok");
  }

  @Test
  void aRefusalLooksLikeAClosedPort() throws Exception {
    given(true, "", Reply.ok());
    String real = outcome(Request.get("https://127.0.0.1:" + Listener.freePort()));
    inject("refuse {}");
    String injected = outcome(Request.get(server.url()));
    // Only DefaultHttpClient from 4.3 on throws the plain kind.
    assertThat(injected)
        .isEqualTo(kind == Clients.APACHE_4_5_DEFAULT ? "HttpHost" + real : real)
        .endsWith("ConnectException");
    inject("refuse = off, unknown-host {}");
    assertThat(outcome(Request.get(server.url())))
        .isEqualTo(kind.isJdk() ? "ConnectException" : "UnknownHostException");
    assertThat(server.hits()).isEmpty();
    assertThat(dep.counts("Calls", "Failures", "FaultsInjected")).containsOnly(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hang {}", "delay.time = 1m"})
  void theApplicationsOwnTimeoutFiresAsOnASilentServer(String fault) throws Exception {
    given(true, "", Reply.ok());
    Request request = Request.get(server.url());
    request.timeoutMillis = 900;
    catchThrowable(() -> client.send(request).text());
    server.script(Reply.hang());
    String real = outcome(request);
    server.script(Reply.ok());
    inject(fault);
    long start = System.nanoTime();
    assertThat(outcome(request)).isEqualTo(real).contains("Timeout");
    assertThat(NANOSECONDS.toMillis(System.nanoTime() - start)).isBetween(800L, 4000L);
    assertThat(server.hits()).hasSize(fault.startsWith("hang") ? 0 : 1);
    Bean.AGENT.invoke("stopFaults");
    assertThat(get().text()).isEqualTo("ok");
  }

  @ParameterizedTest
  @ValueSource(strings = {"hang {}", "delay.time = 1m", "drip.bytes-per-second = 1"})
  void theDeadlineEndsItAndThePoolLosesNothing(String fault) throws Exception {
    given(WITH_DEADLINE + ", faults." + fault, Reply.answer(200, TEXT));
    List<Future<IOException>> calls = new ArrayList<>();
    for (int i = 0; i < Client.POOL_SIZE; i++) {
      calls.add(Expect.inBackground(() -> timesOut(() -> get().text())));
    }
    for (Future<IOException> call : calls) {
      Expect.result(call);
    }
    dep.configure("faults = off, deadline = 5s");
    assertThat(get().text()).isEqualTo(TEXT);
    assertThat(dep.count("Timeouts")).isEqualTo(Client.POOL_SIZE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHungCallGoesOnOnceWhenTheFaultEnds(boolean streamed) throws Exception {
    given("faults.hang {}", Reply.ok());
    Future<String> call = Expect.inBackground(() -> client.send(post(streamed)).text());
    Expect.eventually("it hangs", () -> dep.count("FaultsInjected") == 1);
    assertThat(server.hits()).isEmpty();
    Bean.AGENT.invoke("stopFaults");
    assertThat(Expect.result(call)).isEqualTo("ok");
    assertThat(server.hits()).extracting(Hit::body).containsExactly("charge");
    assertThat(dep.counts("Calls", "Attempts")).containsOnly(1);
  }

  @Test
  void theApplicationsCancelOrInterruptEndsAHang() throws Exception {
    assumeTrue(kind.abortsOnCancel());
    given("faults.hang {}", Reply.ok());
    Request request = Request.get(server.url());
    Future<String> call = Expect.inBackground(() -> outcome(request));
    Expect.eventually("it hangs", () -> dep.count("FaultsInjected") == 1 && request.cancel != null);
    request.cancel.run();
    assertThat(Expect.result(call)).endsWith("Exception");
    if (!kind.is(Trait.ASYNC)) {
      Future<String> other = Expect.inBackground(() -> outcome(Request.get(server.url())));
      Expect.eventually("it hangs", () -> dep.count("FaultsInjected") == 2);
      other.cancel(true);
    }
    Expect.eventually("it has ended", () -> dep.count("InFlight") == 0);
    assertThat(server.hits()).isEmpty();
  }

  @Test
  void aDelayIsAddedOnceToARedirectedAttempt() throws Exception {
    assumeIsNot(Trait.MINIMAL);
    given("faults.delay.time = 300ms", Reply.status(302, "Location: /next"), Reply.ok());
    Request request = Request.get(server.url());
    request.logsIn = kind.isReactor();
    long start = System.nanoTime();
    client.send(request).text();
    assertThat(NANOSECONDS.toMillis(System.nanoTime() - start)).isGreaterThanOrEqualTo(300);
    assertThat(dep.count("FaultsInjected")).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"GET", "POST"})
  void aLostReplyIsResentAsARealOneIs(String method) throws Exception {
    List<String> outcomes = new ArrayList<>();
    for (Reply second : Arrays.asList(Reply.reset(), Reply.ok())) {
      // Older releases report a reset inside TLS as an error of TLS, which Apache does not resend
      // for.
      given(Versions.java() >= 17, "", Reply.ok(), second, Reply.ok());
      get().text();
      Thread.sleep(50); // until the connection is back in its pool
      if (!outcomes.isEmpty()) {
        inject("lose-reply.first = 1");
      }
      Throwable error =
          catchThrowable(
              () ->
                  client
                      .send(method.equals("GET") ? Request.get(server.url()) : post(false))
                      .text());
      outcomes.add(
          (error instanceof IOException ? "error" : error) + " after " + server.hits().size());
    }
    assertThat(outcomes.get(1)).isEqualTo(outcomes.get(0));
    assertThat(dep.count("FaultsInjected")).isOne();
  }

  @Test
  void aCutBodyEndsAsARealOneDoes() throws Exception {
    given(true, "", Reply.closeAfter(Reply.head(200, "Content-Length: 20") + "01234"));
    String real = outcome(Request.get(server.url()));
    server.script(Reply.answer(200, TEXT));
    inject("cut { after = 5, first = " + (Client.POOL_SIZE + 1) + " }");
    for (int i = 0; i <= Client.POOL_SIZE; i++) {
      assertThat(outcome(Request.get(server.url()))).isEqualTo(real).isNotEqualTo(TEXT);
    }
    assertThat(client.send(post(false)).text()).isEqualTo(TEXT);
    assertThat(dep.counts("Failures", "FaultsInjected"))
        .containsExactly(Client.POOL_SIZE + 2, Client.POOL_SIZE + 1);
  }

  @ParameterizedTest
  @EnumSource(Framing.class)
  void aCutBodyThatNothingElseWouldShowThrows(Framing framing) throws Exception {
    given("verify-length = true, faults.cut.after = 2", Reply.drip(200, framing, 6));
    assertThatThrownBy(() -> get().text()).isInstanceOf(IOException.class);
    dep.configure("faults.cut.after = 7");
    assertThat(get().text()).isEqualTo("xxxxxx");
    assertThat(dep.count("FaultsInjected")).isOne();
  }

  @Test
  void verifyLengthMakesARealCutAnError() throws Exception {
    given(
        "verify-length = true", Reply.closeAfter(Reply.head(200, "Content-Length: 20") + "01234"));
    assertThatThrownBy(() -> get().text()).isInstanceOf(IOException.class);
  }

  @Test
  void aDripKeepsItsSpeedAndEveryByte() throws Exception {
    String large =
        IntStream.range(0, 150_000).mapToObj(String::valueOf).collect(Collectors.joining());
    given("faults.drip.bytes-per-second = " + 2 * large.length(), Reply.answer(200, large));
    long start = System.nanoTime();
    assertThat(get().text().equals(large)).as("the body is whole").isTrue();
    assertThat(NANOSECONDS.toMillis(System.nanoTime() - start)).isGreaterThanOrEqualTo(490);
    assertThat(dep.counts("Successes", "FaultsInjected")).containsOnly(1);
  }

  @Test
  void aDripOutlastsAConnectionThatHasClosed() throws Exception {
    String head = Reply.head(200, "Transfer-Encoding: chunked", "Connection: close");
    given("faults.drip.bytes-per-second = 20", Reply.closeAfter(head + "4\r\ntrue\r\n0\r\n\r\n"));
    assertThat(get().text()).isEqualTo("true");
  }

  @Test
  void retryMeetsAFaultInEachAttempt() throws Exception {
    given(
        FAST_RETRY + ", retry.max-attempts = 5, faults { refuse.first = 1, status.first = 2 }",
        Reply.status(502),
        Reply.ok());
    assertThat(get().text()).isEqualTo("ok");
    assertThat(dep.counts("Attempts", "FaultsInjected")).containsExactly(5, 3);
    server.script(Reply.status(502));
    inject("refuse = off, status { code = 504, skip = 1, first = 9 }");
    assertThat(get().status).isEqualTo(504);
    assertThat(client.send(post(false)).status).as("a write counts as sent").isEqualTo(504);
    assertThat(dep.count("Attempts")).isEqualTo(11);
    inject("status = off, refuse { skip = 1, first = 9 }");
    assertThat(outcome(Request.get(server.url()))).endsWith("ConnectException");
  }

  private void inject(String faults) {
    dep.configure("faults { " + faults + " }");
  }

  private Request post(boolean streamed) {
    return new Request("POST", server.url()).with("charge", streamed);
  }

  private Response send(String method) throws IOException {
    return client.send(new Request(method, server.url()));
  }

  /** The body, or the nearest class of the error that an application could catch. */
  private String outcome(Request request) {
    try {
      return client.send(request).text();
    } catch (Exception e) {
      Class<?> type =
          e.getClass() == IOException.class && kind.isReactor() && e.getCause() != null
              ? e.getCause().getClass()
              : e.getClass();
      while (!Modifier.isPublic(type.getModifiers())) {
        type = type.getSuperclass();
      }
      return type.getSimpleName();
    }
  }
}
