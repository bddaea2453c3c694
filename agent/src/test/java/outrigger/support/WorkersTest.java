package outrigger.support;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class WorkersTest {
  private final InternalErrors errors =
      new InternalErrors(new Log(new PrintStream(new ByteArrayOutputStream())));
  private final Workers workers = new Workers(errors);

  @Test
  void tasksThatWaitForALaterOneDoNotKeepItFromRunning() throws Exception {
    CompletableFuture<Boolean> last = new CompletableFuture<>();
    CountDownLatch done = new CountDownLatch(200);
    for (int i = 0; i < 200; i++) {
      workers.execute(
          () -> {
            last.join();
            done.countDown();
          });
    }
    workers.execute(() -> last.complete(true));
    assertThat(done.await(20, SECONDS)).isTrue();
  }

  @Test
  void whatTheApplicationsCallbackThrowsIsNoBugOfTheAgent() throws Exception {
    CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
    Thread.UncaughtExceptionHandler usual = Thread.getDefaultUncaughtExceptionHandler();
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> uncaught.complete(thrown));
    try {
      workers.execute(() -> Workers.callBack(() -> Integer.parseInt("its own")));
      assertThat(uncaught.get(20, SECONDS)).isInstanceOf(NumberFormatException.class);
      assertThat(errors.count()).isZero();
    } finally {
      Thread.setDefaultUncaughtExceptionHandler(usual);
    }
  }
}
