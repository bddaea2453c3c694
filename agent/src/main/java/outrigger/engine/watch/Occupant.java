package outrigger.engine.watch;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import outrigger.engine.stats.Tally;
import outrigger.engine.time.Clock;

/**
 * Something that holds a slot, where the watchdog can find it, and has one alarm. The alarm is a
 * single word, so the watchdog and the owner agree by one compare-and-set whether it rang.
 */
public abstract class Occupant {
  private static final AtomicLongFieldUpdater<Occupant> ALARM =
      AtomicLongFieldUpdater.newUpdater(Occupant.class, "alarm");
  private static final long QUIET = 0;
  private static final long RINGING = -1;
  private static final long RUNG = -2;
  private static final long AT_ONCE = 1;

  /** The instant at which to ring, which may be never, or one of the three states above. */
  private volatile long alarm;

  /** It stays set once it is given up, since the next is most often the same. */
  private @Nullable Slot slot;

  private boolean holdsSlot;

  /** Where to look first: a reused occupant returns to its slot, whose cache lines it still has. */
  int preferredSlot = -1;

  private boolean reused;
  private boolean threadless;

  /** The id of the thread on whose behalf the slot is held, or 0 if there is none. */
  protected long threadId;

  /**
   * Runs on the watchdog when the alarm rings, while the owner cannot move on. It must not block.
   *
   * @return what is left to do on a helper thread
   */
  protected abstract @Nullable Runnable ring();

  /** It goes on without the thread that started it, and belongs to none that serves it later. */
  public void leaveThread() {
    threadless = true;
    threadId = 0;
  }

  protected final void markAsReused() {
    reused = true;
  }

  /** When the call began, if somebody is waiting for it now, else {@link Clock#NEVER}. */
  protected long inFlightSince() {
    return Clock.NEVER;
  }

  /** Whether it has a place in the bulkhead. */
  protected abstract boolean holdsPlace();

  /** Asked on the thread on whose behalf the slot is held. */
  protected boolean isOfCurrentTask() {
    return true;
  }

  /** Gives up the slot now if the application has left this occupant alone. */
  protected void lapseIfPaused() {}

  /** Like {@link #lapseIfPaused}, but only for a response whose body nobody has begun to read. */
  protected void lapseIfUnread() {}

  /** Claims a slot on behalf of the current thread, unless it has one. */
  protected final void occupy(SlotTable table) {
    threadId = threadless ? 0 : Thread.currentThread().getId();
    if (!holdsSlot) {
      Slot claimed = table.claim(this);
      if (slot != claimed) {
        slot = claimed;
      }
      holdsSlot = true;
    }
  }

  protected final void vacate() {
    if (holdsSlot) {
      requireNonNull(slot).release(reused);
      holdsSlot = false;
    }
  }

  protected final Tally tally() {
    return requireNonNull(slot).tally;
  }

  protected final boolean hasSlot() {
    return holdsSlot;
  }

  protected final int slotIndex() {
    return requireNonNull(slot).index;
  }

  protected final void setAlarm(long instant) {
    alarm = instant;
    if (instant != Clock.NEVER) {
      requireNonNull(slot).table.sweepBy(instant);
    }
  }

  /** Makes an alarm that is set ring now. The owner cannot move on while the condition is asked. */
  protected final void hastenAlarm(BooleanSupplier condition) {
    long instant = alarm;
    if (instant > 0 && ALARM.compareAndSet(this, instant, RINGING)) {
      setAlarm(condition.getAsBoolean() ? AT_ONCE : instant);
    }
  }

  /** Stops the alarm and tells whether it rang. Afterwards {@link #ring} is not running. */
  @SuppressWarnings("ThreadPriorityCheck") // ringing takes microseconds and never blocks
  protected final boolean clearAlarm() {
    while (true) {
      long state = alarm;
      if (state == QUIET || (state > 0 && ALARM.compareAndSet(this, state, QUIET))) {
        return false;
      }
      if (state == RUNG) {
        alarm = QUIET;
        return true;
      }
      Thread.yield();
    }
  }

  /** Whether it has rung, without stopping one that has not. */
  public final boolean hasRung() {
    return alarm == RUNG;
  }

  /** Rings if it is time, and otherwise tells when it will be. */
  final long ringIfDue(long now, Executor helpers) {
    long instant = alarm;
    if (instant > now) {
      return instant;
    }
    if (instant > 0 && ALARM.compareAndSet(this, instant, RINGING)) {
      Runnable rest;
      try {
        rest = ring();
      } finally {
        alarm = RUNG;
      }
      if (rest != null) {
        helpers.execute(rest);
      }
    }
    return Clock.NEVER;
  }
}
