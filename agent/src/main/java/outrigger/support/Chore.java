package outrigger.support;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.locks.LockSupport;

/** Does something again and again on a thread of its own, whatever bugs it meets. */
public abstract class Chore implements Runnable {
  /** A program that is over by then never pays for it. */
  private static final long FIRST_DELAY = MILLISECONDS.toNanos(500);

  private final String job;
  private final InternalErrors errors;
  private final Thread thread;
  private volatile long firstDelay;
  private volatile boolean stopped;

  protected Chore(String job, InternalErrors errors) {
    this.job = job;
    this.errors = errors;
    thread = new DaemonThreads(job, errors).newThread(this);
  }

  /** Does it once, and gives the nanoseconds until the next time. */
  protected abstract long runOnce() throws Exception;

  /** Runs on its thread after the last time. */
  protected void finish() throws Exception {}

  public final void start(boolean atOnce) {
    firstDelay = atOnce ? 0 : FIRST_DELAY;
    thread.start();
  }

  /** It does not wait, since it may be called in the course of the chore. */
  public final void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  @Override
  public final void run() {
    for (long delay = firstDelay; sleep(delay); ) {
      try {
        delay = runOnce();
      } catch (OutOfMemoryError ofApplication) {
        delay = FIRST_DELAY;
      } catch (Exception | LinkageError bug) {
        errors.report("running outrigger-" + job, bug);
        delay = SECONDS.toNanos(1);
      }
    }
    try {
      finish();
    } catch (Exception bug) {
      errors.report("ending outrigger-" + job, bug);
    }
  }

  private boolean sleep(long nanos) {
    long end = System.nanoTime() + nanos;
    for (long left = nanos; left > 0 && !stopped; left = end - System.nanoTime()) {
      LockSupport.parkNanos(this, left);
      Thread.interrupted(); // some applications interrupt every thread
    }
    return !stopped;
  }
}
