package outrigger.engine.watch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import outrigger.engine.time.Clock;
import outrigger.support.InternalErrors;

/**
 * Sleeps until the earliest alarm, then rings all that are due. A call that ends in time tells it
 * nothing, so a stream of healthy calls wakes it about once for each length of their timeout.
 */
public final class Watchdog implements Runnable {
  private final Clock clock;
  private final Executor helpers;
  private final InternalErrors errors;
  private final Set<SlotTable> tables = ConcurrentHashMap.newKeySet();
  private final AtomicLong nextSweep = new AtomicLong(Clock.NEVER);
  private volatile @Nullable Thread thread;
  private volatile boolean stopped;

  public Watchdog(Clock clock, Executor helpers, InternalErrors errors) {
    this.clock = clock;
    this.helpers = helpers;
    this.errors = errors;
  }

  @Override
  public void run() {
    thread = Thread.currentThread();
    while (!stopped) {
      // An application that interrupts every thread must not make this one spin.
      Thread.interrupted();
      clock.parkUntil(sweepIfDue());
    }
  }

  public void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  public boolean isStopped() {
    return stopped;
  }

  /** Runs a task on one of its helpers. */
  public void handOff(Runnable task) {
    helpers.execute(task);
  }

  /** Rings the alarms that are due, and tells when to look again. */
  public long sweepIfDue() {
    long now = clock.now();
    if (now >= nextSweep.get()) {
      // Cleared first: an alarm set during the sweep is either seen by it or lowers this again.
      nextSweep.set(Clock.NEVER);
      try {
        for (SlotTable table : tables) {
          sweep(table, now);
        }
      } catch (Throwable bug) {
        bringForward(now + MILLISECONDS.toNanos(10)); // for the alarms that it did not reach
        reportQuietly(bug);
      }
    }
    return nextSweep.get();
  }

  private void sweep(SlotTable table, long now) {
    for (Occupant occupant : table.occupants()) {
      bringForward(occupant.ringIfDue(now, helpers));
    }
    if (table.isRetired()) {
      forgetIfEmpty(table);
    }
  }

  private void reportQuietly(Throwable bug) {
    try {
      errors.report("ringing an alarm", bug);
    } catch (OutOfMemoryError ignored) {
      // It is counted, and deadlines must work again once the application has memory.
    }
  }

  void sweepBy(long instant) {
    if (bringForward(instant)) {
      LockSupport.unpark(thread);
    }
  }

  private boolean bringForward(long instant) {
    for (long next = nextSweep.get(); instant < next; next = nextSweep.get()) {
      if (nextSweep.compareAndSet(next, instant)) {
        return true;
      }
    }
    return false;
  }

  synchronized void watch(SlotTable table) {
    tables.add(table);
    table.watched = true;
  }

  synchronized void forgetIfEmpty(SlotTable table) {
    // Cleared first: a call that claims a slot meanwhile is either seen here or asks again.
    table.watched = false;
    if (table.isEmpty()) {
      tables.remove(table);
    } else {
      watch(table);
    }
  }
}
