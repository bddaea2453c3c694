package outrigger.engine;

import org.jspecify.annotations.Nullable;
import outrigger.engine.time.Clock;

/** The ways in which other threads end a call: the application's cancel and an operator's abort. */
abstract class Stoppable extends Claim {
  final Abortable client;
  final Ledger ledger = new Ledger(this);

  private volatile @Nullable Runnable waker;
  private volatile boolean cancelled;

  /** The start of the call that was aborted, so that no later use of this object is. */
  private volatile long abortedSince = Clock.NEVER;

  Stoppable(Abortable client) {
    this.client = client;
  }

  /** Ends any wait of the loop, and rules out further attempts. */
  public final void cancel() {
    cancelled = true;
    wake();
  }

  public final boolean isCancelled() {
    return cancelled;
  }

  /** When it began, if somebody is waiting for it now, counted or not; else {@link Clock#NEVER}. */
  long waitingSince() {
    return hasSlot() && !ledger.isShadow() ? ledger.startedAt() : Clock.NEVER;
  }

  /** Ends it as its deadline would, if it has been waited for since then. Tells whether it does. */
  final boolean abortIfBegunBy(long instant) {
    long since = waitingSince();
    if (since > instant || !client.canAbort()) {
      return false;
    }
    abortedSince = since;
    hastenAlarm(() -> waitingSince() == since);
    wake();
    return true;
  }

  final boolean isAborted() {
    return abortedSince == ledger.startedAt();
  }

  /** The flag is read afterwards, so an abort either finds this alarm or is found here. */
  final void setAlarmUnlessAborted(long instant) {
    setAlarm(instant);
    if (isAborted()) {
      hastenAlarm(() -> true);
    }
  }

  final boolean mustNotRetry() {
    return cancelled || isAborted() || destination.engine.isStopping();
  }

  /** Forgets a cancel that was for the call which last used this object. */
  final void forgetCancel() {
    if (cancelled && destination != null) {
      cancelled = false;
    }
  }

  /** Sets what runs, on any thread, when a wait should end early. */
  final void onWake(@Nullable Runnable newWaker) {
    waker = newWaker;
  }

  final void wake() {
    Runnable current = waker;
    if (current != null) {
      current.run();
    }
  }

  @Override
  protected final long inFlightSince() {
    return ledger.isCounted() ? waitingSince() : Clock.NEVER;
  }

  @Override
  protected @Nullable Runnable ring() {
    return client.expire();
  }
}
