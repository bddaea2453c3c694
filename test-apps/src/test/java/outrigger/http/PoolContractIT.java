package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.FullBacklog;
import outrigger.kit.Link;
import outrigger.kit.Reply;

@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#pooled")
class PoolContractIT extends Contract {
  @Test
  void theDeadlineHoldsInThePoolWaitAndSparesThePoolAndTheBreaker() throws Exception {
    given("breaker.consecutive-failures = 1");
    for (int round = 0; round < 2; round++) {
      dep.configure("deadline = 10s");
      server.script(Reply.drip(200, Reply.Framing.LENGTH, 50));
      List<Response> holders = new ArrayList<>();
      while (holders.size() < Client.POOL_SIZE) {
        holders.add(get());
      }
      dep.configure(WITH_DEADLINE);
      assertThat(timesOut(this::get)).hasMessageEndingWith("had not been sent");
      for (Response holder : holders) {
        assertThat(holder.text()).hasSize(50);
      }
      Thread.sleep(50);
      assertThat(server.hits())
          .as("what has timed out is not sent later")
          .hasSize(Client.POOL_SIZE);
    }
    assertThat(dep.get("BreakerState")).isEqualTo("CLOSED");
  }

  @Test
  void timeoutsAndRetriesLeakNoPooledConnection() throws Exception {
    given("", Reply.ok());
    get().text();
    dep.configure("deadline = 60ms, retry { backoff.max = 1ms, budget.reserve = 100 }");
    Reply stalled = Reply.hangAfter(Reply.head(200, "Content-Length: 9"));
    for (int i = 0; i < 2 * Client.POOL_SIZE; i++) {
      server.script(
          Reply.hangAfter(Reply.head(503, "Content-Length: 9")),
          i % 2 == 0 ? stalled : Reply.hang());
      Expect.refused(kind.timeout(), "deadline", () -> get().text());
    }
    everyConnectionIsFree(server.url());
  }

  @Test
  void norDoHandshakesThatHang() throws Exception {
    assumeFalse(
        kind.isReactor(), "it finishes a connect for the pool's sake, within timeouts of its own");
    given(true, "", Reply.ok());
    Link link = closedAfterwards(new Link("127.0.0.1", server.port()));
    link.freezeNew();
    String url = "https://127.0.0.1:" + link.port();
    dep = Bean.protect(url, "deadline = 200ms");
    List<Future<Throwable>> calls = new ArrayList<>();
    for (int i = 0; i < 2 * Client.POOL_SIZE; i++) {
      calls.add(Expect.inBackground(() -> catchThrowable(() -> client.get(url))));
      Thread.sleep(20);
    }
    for (Future<Throwable> call : calls) {
      assertThat(call.get()).isInstanceOf(kind.timeout());
    }
    link.thawNew();
    everyConnectionIsFree(url);
  }

  @Test
  void droppingAResponseThatHadArrivedSparesTheNextUserOfItsConnection() throws Exception {
    given(
        "retry {}", Reply.status(503, "Retry-After: 1"), Reply.after(1500, Reply.ok()), Reply.ok());
    Future<String> retried = Expect.inBackground(() -> get().text());
    server.awaitHits(1);
    Thread.sleep(200);
    assertThat(send("POST", false).text()).isEqualTo("ok");
    assertThat(Expect.result(retried)).isEqualTo("ok");
  }

  @Test
  void aConnectThatHangsAfterAWaitForThePoolCountsAgainstTheHost() throws Exception {
    assumeFalse(kind.isReactor(), "it finishes a connect for the pool's sake");
    given("", Reply.ok());
    String url = "http://127.0.0.1:" + closedAfterwards(new FullBacklog()).port();
    Bean first = Bean.protect(url + "/first", WITH_DEADLINE);
    dep = Bean.protect(url + "/queued", "deadline = 2500ms, breaker.consecutive-failures = 1");
    for (int i = 0; i < Client.POOL_SIZE; i++) {
      Expect.inBackground(() -> client.get(url + "/first"));
    }
    Expect.eventually("they have begun", () -> first.count("Calls") == Client.POOL_SIZE);
    Thread.sleep(50);
    Expect.refused(kind.timeout(), "deadline", () -> client.get(url + "/queued"));
    assertThat(dep.get("BreakerState")).isEqualTo("OPEN");
  }

  @Test
  void norDoDeadlinesThatRaceWithThePool() throws Exception {
    given("deadline = 20ms", Reply.hang());
    List<Future<?>> callers = new ArrayList<>();
    while (callers.size() < 12) {
      callers.add(
          Expect.inBackground(
              () ->
                  IntStream.range(0, 50)
                      .mapToObj(i -> catchThrowable(this::get))
                      .collect(Collectors.toList())));
    }
    for (Future<?> caller : callers) {
      assertThat((List<?>) Expect.result(caller)).hasOnlyElementsOfType(kind.timeout());
    }
    everyConnectionIsFree(server.url());
  }

  private void everyConnectionIsFree(String url) throws IOException {
    dep.configure("deadline = 5s");
    server.script(Reply.hangAfter(Reply.head(200, "Content-Length: 9")));
    for (int i = 0; i < Client.POOL_SIZE; i++) {
      assertThat(client.get(url).status).isEqualTo(200);
    }
    server.dropConnections();
  }
}
