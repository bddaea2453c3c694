package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Reply;

/** No wait of an asynchronous call takes a thread, the caller's or any other. */
@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#async")
class AsyncContractIT extends Contract {
  private static final int CALLS = 30;

  @Test
  void backoffs() throws Exception {
    given("retry.budget.reserve = 100", Reply.answer(503, "", "Retry-After: 3"));
    List<Future<Response>> calls = start(CALLS);
    server.awaitHits(CALLS);
    server.script(Reply.ok());
    Expect.eventually("no thread is in a wait", () -> threadsWaitingInTheAgent() == 0);
    assertThat(get().text()).as("a call that comes meanwhile").isEqualTo("ok");
    assertThat(calls).noneMatch(Future::isDone);
    readAll(calls);
    assertThat(dep.counts("Calls", "Retries", "Successes"))
        .containsExactly(CALLS + 1, CALLS, CALLS + 1);
  }

  @Test
  void waitsForAPlaceWhichOneThreadCannotTakeTwice() throws Exception {
    Semaphore answers = new Semaphore(0);
    given(
        "bulkhead { max-concurrent = 2, max-wait = 30s }",
        hit -> {
          answers.acquire();
          Reply.ok().send(hit);
        });
    List<Future<Response>> calls = start(CALLS);
    Expect.eventually("all have begun", () -> dep.count("Calls") == CALLS);
    Expect.eventually("no thread is in a wait", () -> threadsWaitingInTheAgent() == 0);
    server.awaitHits(2);
    assertThat(server.hits()).hasSize(2);
    answers.release(CALLS);
    readAll(calls);
  }

  @Test
  void aCancelEndsTheWaitForAPlace() throws Exception {
    given("bulkhead { max-concurrent = 1, max-wait = 30s }", Reply.hang());
    Request first = Request.get(server.url());
    Request second = Request.get(server.url());
    client.start(first);
    server.awaitHits(1);
    client.start(second);
    Expect.eventually("it is waiting", () -> dep.count("InFlight") == 2);
    second.cancel.run();
    Expect.eventually("it has left", () -> dep.count("InFlight") == 1);
    first.cancel.run();
    if (!kind.abortsOnCancel()) {
      server.close();
      return;
    }
    Expect.eventually("the server sees the connection close", server.hits().get(0)::isAbandoned);
    assertThat(server.hits()).hasSize(1);
    assertThat(dep.counts("Failures", "Successes")).containsOnly(0);
  }

  @Test
  void callsBehindTheClientsOwnQueueEndAtTheirDeadline() throws Exception {
    given("", Reply.hang());
    Bean.protect(server.url() + "/hurried", WITH_DEADLINE);
    start(5);
    server.awaitHits(Client.POOL_SIZE);
    timesOut(() -> client.get(server.url() + "/hurried"));
    server.close();
  }

  private List<Future<Response>> start(int count) throws IOException {
    List<Future<Response>> calls = new ArrayList<>();
    while (calls.size() < count) {
      calls.add(client.start(Request.get(server.url())));
    }
    return calls;
  }

  /** Each on a thread of its own, since an unread body may hold a connection that another needs. */
  private static void readAll(List<Future<Response>> calls) throws Exception {
    List<Future<String>> texts = new ArrayList<>();
    calls.forEach(call -> texts.add(Expect.inBackground(() -> call.get().text())));
    for (Future<String> text : texts) {
      assertThat(Expect.result(text)).isEqualTo("ok");
    }
  }

  private static long threadsWaitingInTheAgent() {
    return Thread.getAllStackTraces().values().stream()
        .filter(
            stack ->
                Stream.of(stack)
                    .anyMatch(
                        frame -> frame.getClassName().equals("outrigger.engine.BlockingDriver")))
        .count();
  }
}
