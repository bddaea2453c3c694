package outrigger.support;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * The threads of calls that have none of their own: one that keeps time, and others for whatever
 * may run the application's code. None exists until it is needed.
 */
public final class Workers implements Executor {
  private static final int CREW = 16;

  /**
   * A callback may block, even on another call's timeout, so tasks that wait this long get a new
   * crew.
   */
  private static final long PATIENCE = MILLISECONDS.toNanos(20);

  private final InternalErrors errors;
  private final ScheduledExecutorService timer;
  private final Executor threads;
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private long shift;
  private int onShift;
  private boolean reliefIsPlanned;

  public Workers(InternalErrors errors) {
    this.errors = errors;
    timer = new DaemonThreads("timer", errors).scheduler(1);
    threads = new DaemonThreads("async", errors).rejecting(Integer.MAX_VALUE);
  }

  @Override
  public synchronized void execute(Runnable task) {
    waiting.add(task);
    if (onShift < CREW) {
      hire();
    } else {
      planRelief();
    }
  }

  /** Runs a task that does not block, after so many nanoseconds. */
  public Future<?> schedule(Runnable task, long delay) {
    return timer.schedule(() -> runReporting(task), delay, NANOSECONDS);
  }

  /**
   * Runs the application's code. On a worker, what that throws is reported as for any thread of the
   * application's.
   */
  public static void callBack(Runnable ofApplication) {
    Thread thread = Thread.currentThread();
    try {
      ofApplication.run();
    } catch (RuntimeException | Error thrown) {
      if (!(thread.getUncaughtExceptionHandler() instanceof DaemonThreads)) {
        throw thrown;
      }
      requireNonNull(thread.getThreadGroup()).uncaughtException(thread, thrown);
    }
  }

  private void hire() {
    long own = shift;
    try {
      threads.execute(() -> work(own));
      onShift++;
    } catch (OutOfMemoryError noThread) {
      planRelief();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void planRelief() {
    if (!reliefIsPlanned) {
      reliefIsPlanned = true;
      schedule(this::relieve, PATIENCE);
    }
  }

  /** The old crew finish the tasks that they have, and take no more. */
  private synchronized void relieve() {
    reliefIsPlanned = false;
    shift++;
    onShift = 0;
    for (int i = Math.min(waiting.size(), CREW); i > 0; i--) {
      hire();
    }
    if (waiting.size() > CREW) {
      planRelief();
    }
  }

  private void work(long ownShift) {
    for (Runnable task = next(ownShift); task != null; task = next(ownShift)) {
      runReporting(task);
    }
  }

  private synchronized @Nullable Runnable next(long ownShift) {
    if (ownShift != shift) {
      return null;
    }
    if (waiting.isEmpty()) {
      onShift--;
    }
    return waiting.poll();
  }

  private void runReporting(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException | Error bug) {
      errors.report("running a call's next step", bug);
    }
  }
}
