package outrigger.kit;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.Awaitility;

/** Checks and helpers that many tests share. */
public final class Expect {
  /** Scheduling noise on a small shared machine. Precision is for the benchmarks. */
  private static final long SLACK_MILLIS = 1500;

  private Expect() {}

  /** The call throws the agent's error for that policy, on time, and leaves no interrupt behind. */
  public static <T extends Exception> T endsAfter(
      long millis, Class<T> type, String policy, ThrowingCallable call) {
    long start = System.nanoTime();
    T error = refused(type, policy, call);
    assertThat(NANOSECONDS.toMillis(System.nanoTime() - start))
        .isBetween(millis, millis + SLACK_MILLIS);
    assertThat(Thread.interrupted()).as("interrupted").isFalse();
    return error;
  }

  public static <T extends Exception> T refused(
      Class<T> type, String policy, ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(thrown)
        .isInstanceOf(type)
        .hasMessageStartingWith("outrigger: ")
        .hasMessageContaining(policy);
    return type.cast(thrown);
  }

  public static void eventually(String what, Callable<Boolean> condition) {
    Awaitility.await(what)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofSeconds(10))
        .until(condition);
  }

  /** Runs on a thread that has not been used, so that it holds no place from earlier work. */
  public static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  /** Gives what the work returned or throws what it threw. */
  public static <T> T result(Future<T> work) throws Exception {
    try {
      return work.get(30, SECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof Exception ? (Exception) e.getCause() : e;
    }
  }
}
