package outrigger.engine;

import static java.util.concurrent.TimeUnit.SECONDS;

import outrigger.engine.time.Clock;
import outrigger.support.Tasks;

/**
 * A place in the bulkhead that outlives the call which was admitted to it, as a transaction's does.
 * Left idle for too long it gives the place up, and takes it back, without waiting, when used
 * again.
 */
public final class Lease extends Claim {
  private static final long IDLE_WITHOUT_DEADLINE = SECONDS.toNanos(30);

  private boolean active;
  private long idleLimit;
  private long task;
  private long lapsesAt = Clock.NEVER;

  /** Takes over the place of a call that is still running, if it has one. */
  public void takeOver(Call call) {
    if (call.shadow != null) {
      call.shadow.givePlaceTo(this);
    } else if (call.holdsPlace()) {
      begin(call);
    }
  }

  private synchronized void begin(Call call) {
    end();
    active = true;
    destination = call.destination;
    idleLimit = call.policies.deadline == 0 ? IDLE_WITHOUT_DEADLINE : call.policies.deadline;
    occupy(destination.slots);
    takePlaceOf(call);
    task = Tasks.current();
  }

  public synchronized void use() {
    if (active) {
      clearAlarm();
      lapsesAt = Clock.NEVER;
      occupy(destination.slots);
      forcePlace();
      task = Tasks.current();
    }
  }

  public synchronized void idle() {
    if (active && holdsPlace()) {
      clearAlarm();
      lapsesAt = now() + idleLimit;
      setAlarm(lapsesAt);
    }
  }

  public synchronized void end() {
    active = false;
    lapsesAt = Clock.NEVER;
    releaseAll();
  }

  /** A pooled thread that has gone on to another task is no longer waiting to end it. */
  @Override
  protected boolean isOfCurrentTask() {
    return task == Tasks.current();
  }

  @Override
  protected Runnable ring() {
    return this::lapseIfDue;
  }

  private synchronized void lapseIfDue() {
    if (now() >= lapsesAt) {
      releaseAll();
    }
  }
}
