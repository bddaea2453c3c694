package outrigger.support;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;

/**
 * The threads of calls that have none of their own: one that keeps time, and others for whatever
 * may run the application's code. None exists until it is needed.
 */
public final class Workers implements Executor {
  private static final int MAX_THREADS = 64;

  private final InternalErrors errors;
  private final ScheduledExecutorService timer;
  private final Executor pool;

  public Workers(InternalErrors errors) {
    this.errors = errors;
    timer = new DaemonThreads("timer", errors).scheduler(1);
    pool = new DaemonThreads("async", errors).growing(MAX_THREADS);
  }

  @Override
  public void execute(Runnable task) {
    pool.execute(task);
  }

  /** Runs a task that does not block, after so many nanoseconds. */
  public Future<?> schedule(Runnable task, long delay) {
    return timer.schedule(() -> runReporting(task), delay, NANOSECONDS);
  }

  private void runReporting(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | LinkageError bug) {
      errors.report("running a timer", bug);
    }
  }
}
