package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Link;

@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#http2")
class Http2ContractIT extends Contract {
  private NettyServer http2;
  private Link link;
  private String url;

  @BeforeEach
  void connect() throws Exception {
    http2 = closedAfterwards(new NettyServer(true));
    link = closedAfterwards(new Link("127.0.0.1", http2.port()));
    url = "https://127.0.0.1:" + link.port();
    assertThat(call("/").text()).isEqualTo("ok");
    Thread.sleep(100); // Apache's pool shares a connection only once it has been leased again
    assertThat(call("/").text()).isEqualTo("ok");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/hang", "/stall"})
  void aDeadlineResetsItsStreamAndSparesItsNeighbour(String path) throws Exception {
    dep = Bean.protect(url + path, WITH_DEADLINE);
    int before = http2.connections();
    Future<String> neighbour = Expect.inBackground(() -> call("/slow").text());
    Expect.eventually("the neighbour is waiting", () -> http2.paths.contains("/slow"));
    timesOut(() -> call(path).text());
    if (kind.is(Trait.MULTIPLEXED) && kind != Clients.REACTOR_1_0) { // whose pool shares by luck
      assertThat(http2.connections()).as("they shared a connection").isEqualTo(before);
    }
    Expect.eventually("the server stops the work", () -> http2.abandoned.get() == 1);
    assertThat(call("/").text()).isEqualTo("ok");
    assertThat(Expect.result(neighbour)).isEqualTo("slow");
    assertThat(dep.counts("Calls", "Attempts", "Timeouts", "Failures")).containsOnly(1);
  }

  @Test
  void aConnectionThatAnswersOthersIsKept() throws Exception {
    assumeIs(Trait.MULTIPLEXED);
    assumeFalse(
        kind.name().matches("OKHTTP_(3|4_0).*"), "it gives up a connection after any reset");
    assumeFalse(kind == Clients.REACTOR_1_0, "on a busy machine its pool opens a second one");
    dep = Bean.protect(url + "/hang", WITH_DEADLINE);
    int before = http2.connections();
    Future<Throwable> late = Expect.inBackground(() -> catchThrowable(() -> call("/hang")));
    Expect.eventually("it is waiting", () -> http2.paths.contains("/hang"));
    call("/").text();
    assertThat(late.get()).isInstanceOf(kind.timeout());
    call("/").text();
    assertThat(http2.connections()).isEqualTo(before);
  }

  @Test
  void aDeadConnectionIsNotReusedForEver() throws Exception {
    dep = Bean.protect(url, WITH_DEADLINE);
    link.freezeExisting();
    timesOut(() -> call("/"));
    Expect.eventually("a call gets through", () -> catchThrowable(() -> call("/").text()) == null);
  }

  @Test
  void theDeadlineHoldsInAnUploadOnADeadConnection() throws Exception {
    dep = Bean.protect(url, WITH_DEADLINE);
    link.freezeExisting();
    Request upload = new Request("POST", url).with(LARGER_THAN_ANY_BUFFER, false);
    upload.http2 = true;
    timesOut(() -> client.send(upload));
  }

  @ParameterizedTest
  @ValueSource(strings = {"hang {}", "delay.time = 1m", "drip.bytes-per-second = 1"})
  void aFaultHoldsUpItsOwnStreamAndSparesItsNeighbour(String fault) throws Exception {
    dep = Bean.protect(url + "/sick", WITH_DEADLINE + ", faults." + fault);
    Future<String> neighbour = Expect.inBackground(() -> call("/slow").text());
    Expect.eventually("the neighbour is waiting", () -> http2.paths.contains("/slow"));
    timesOut(() -> call("/sick").text());
    assertThat(Expect.result(neighbour)).isEqualTo("slow");
    assertThat(dep.counts("Calls", "FaultsInjected", "Timeouts")).containsOnly(1);
  }

  @Test
  void aCutBodyAndALostReplyAreErrorsAndTheNextCallWorks() throws Exception {
    dep = Bean.protect(url + "/sick", "faults.cut.after = 1");
    assertThatThrownBy(() -> call("/sick").text()).isInstanceOf(IOException.class);
    dep.configure("faults { cut = off, lose-reply {} }");
    assertThatThrownBy(() -> call("/sick").text()).isInstanceOf(IOException.class);
    Bean.AGENT.invoke("stopFaults");
    assertThat(call("/sick").text()).isEqualTo("ok");
    assertThat(dep.counts("Failures", "Successes")).containsExactly(2, 1);
  }

  @Test
  void retriesAReadAndNotAWrite() throws Exception {
    dep = Bean.protect(url, FAST_RETRY);
    Request post = new Request("POST", url + "/flaky").with("charge 10", false);
    post.http2 = true;
    assertThat(client.send(post).text()).isEqualTo("status 502");
    assertThat(call("/flaky").text()).isEqualTo("status 200");
    assertThat(dep.counts("Calls", "Attempts", "Successes", "Failures"))
        .containsExactly(2, 3, 1, 1);
  }

  @Test
  void aWriteThatTimedOutIsNotSentAgain() throws Exception {
    dep = Bean.protect(url, "attempt-timeout = 400ms, " + FAST_RETRY);
    Request post = new Request("POST", url + "/hang").with("charge 10", false);
    post.http2 = true;
    assertThat(Expect.refused(kind.timeout(), "attempt timeout", () -> client.send(post)))
        .hasMessageEndingWith("had been sent");
    assertThat(http2.paths).containsOnlyOnce("/hang");
  }

  private Response call(String path) throws IOException {
    Request request = Request.get(url + path);
    request.http2 = true;
    return client.send(request);
  }
}
