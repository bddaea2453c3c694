package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.FullBacklog;
import outrigger.kit.Reply;
import outrigger.kit.Reply.Framing;

/** An operator's view of calls, with no rule or in shadow mode. */
@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#http1")
class AbortContractIT extends Contract {
  private String listed(String phase) {
    Expect.eventually(phase, () -> Bean.calls().contains(phase));
    return Bean.calls();
  }

  private void isAborted(Future<?> call) throws Exception {
    Expect.eventually("it is aborted", () -> dep.abortCalls(0) == 1);
    Expect.refused(kind.timeout(), "aborted", () -> Expect.result(call));
  }

  @Test
  void aCallThatAwaitsItsResponseIsListedAndFreedAndNotRetried() throws Exception {
    given(FAST_RETRY, Reply.hang(), Reply.ok());
    Future<Response> stuck =
        Expect.inBackground(() -> client.get(server.url() + "/pay/4711?token=s3cret"));
    server.awaitHits(1);

    assertThat(listed("waiting for the response")).contains("GET /pay/*").doesNotContain("s3cret");
    assertThat(dep.abortCalls(60_000)).isZero();
    isAborted(stuck);

    Expect.eventually("the connection closes", server.hits().get(0)::isAbandoned);
    assertThat(get().text()).isEqualTo("ok");
    assertThat(dep.counts("Calls", "Attempts", "Timeouts")).containsExactly(2, 2, 1);
  }

  @Test
  void soIsOneThatReadsItsBody() throws Exception {
    given("", Reply.hangAfter(Reply.head(200, "Connection: close") + "half"));
    Future<String> stuck = Expect.inBackground(() -> get().text());

    listed("reading the body");
    isAborted(stuck);
  }

  @Test
  void soIsOneThatConnects() throws Exception {
    given("");
    String url = "http://127.0.0.1:" + closedAfterwards(new FullBacklog()).port();
    dep = Bean.protect(url, "");
    Future<Response> stuck = Expect.inBackground(() -> client.get(url));

    Expect.eventually("it has tried a while", () -> dep.count("OldestCallMillis") > 100);
    isAborted(stuck);
  }

  @Test
  void shadowModeCountsAndChangesNothing() throws Exception {
    given(
        "mode = shadow, deadline = 150ms, retry {}, breaker.consecutive-failures = 2",
        Reply.after(300, Reply.ok()),
        Reply.drip(200, Framing.CHUNKED, 20),
        Reply.status(502));

    assertThat(get().text()).isEqualTo("ok");
    assertThat(get().text()).hasSize(20);
    Expect.eventually("the breaker opens", () -> dep.get("BreakerState").equals("OPEN"));
    Response last = get();
    last.text();

    assertThat(last.status).isEqualTo(502);
    assertThat(server.hits()).hasSize(3);
    assertThat(dep.counts("Calls", "Timeouts", "WouldHaveTimedOut", "WouldHaveRejected"))
        .containsExactly(3, 0, 2, 1);
  }
}
