package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import outrigger.kit.Expect;
import outrigger.kit.Fork;
import outrigger.kit.Live;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** Clients that were made and used before the agent came, and go on after it has left. */
class AttachClientsIT {
  @TempDir Path folder;
  private final Server server = new Server(false, Reply.ok());
  private final Live app = new Live();

  AttachClientsIT() throws Exception {}

  @AfterEach
  void stop() throws Exception {
    server.close();
    app.close();
  }

  private void allGet(String outcome, Future<String> calls) throws Exception {
    assertThat(Expect.result(calls)).matches("\\{\\Q" + outcome + "\\E=\\[[^=]*]}");
  }

  private Future<String> startAll() {
    return app.start(LongLived.class, "getWithEach", server.url());
  }

  @Test
  @Timeout(120)
  void eachIsProtectedAfterEveryAttachAndKeepsNothingAfterEveryDetach() throws Exception {
    Path file =
        Fork.settings(
            folder,
            "destinations.d { match = \""
                + server.url()
                + "\", deadline = 2s, retry.budget.reserve = 99 }");
    allGet("ok", startAll());
    for (int round = 0; round < 2; round++) {
      app.attach(file);
      server.script(Reply.hang());
      allGet("outrigger: d: deadline of 2s exceeded", startAll());
      server.script(Reply.status(502), Reply.ok());
      allGet("ok", startAll());

      assertThat(app.command("detach")).isEqualTo("Detached.");

      app.awaitNothingOfTheAgent();
      server.script(Reply.after(2200, Reply.ok()));
      allGet("ok", startAll());
    }
  }

  @Test
  @Timeout(120)
  void callsThatOutliveTheAgentEndWellAndAreNotRepeatedEvenUnderTheNext() throws Exception {
    allGet("ok", startAll());
    app.attach(Fork.settings(folder, "defaults.http { deadline = 1m, retry {} }"));
    CountDownLatch answer = new CountDownLatch(1);
    server.script(
        hit -> {
          answer.await();
          Reply.status(502).send(hit);
        });
    Future<String> calls = startAll();
    server.awaitHits((int) LongLived.count());

    assertThat(app.command("detach")).contains(LongLived.count() + " calls still in flight");
    app.command("attach");
    answer.countDown();

    allGet("status 502", calls);
    assertThat(server.hits()).hasSize((int) LongLived.count());
    app.command("detach");
    app.awaitNothingOfTheAgent();
  }
}
