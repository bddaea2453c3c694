package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.function.BooleanSupplier;

/**
 * Ends a wait that no cut reaches: one for a pooled connection, or a driver's sleep between logins.
 * It interrupts the thread only while that is waiting, since an interrupt during file I/O closes
 * the file.
 */
public final class Nudge implements Runnable {
  private static final long AGAIN_AFTER = MILLISECONDS.toNanos(10);

  private final Thread thread;
  private final LadderThreads threads;
  private final BooleanSupplier isSafe;
  private boolean fenced;
  private boolean interrupted;

  public Nudge(Thread thread, LadderThreads threads, BooleanSupplier isSafe) {
    this.thread = thread;
    this.threads = threads;
    this.isSafe = isSafe;
  }

  /** Goes on until the fence. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  public synchronized void run() {
    if (fenced) {
      return;
    }
    Thread.State state = thread.getState();
    boolean waits = state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    if (waits && !thread.isInterrupted() && isSafe.getAsBoolean()) {
      interrupted = true;
      thread.interrupt();
    }
    threads.cutAfter(AGAIN_AFTER, this::run);
  }

  /** Called by that thread. It clears the agent's interrupt, and none comes afterwards. */
  public synchronized void fence() {
    fenced = true;
    if (interrupted) {
      interrupted = false;
      Thread.interrupted();
    }
  }
}
