package outrigger.jdbc.pool;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.engine.Abortable;
import outrigger.engine.Admission;
import outrigger.engine.Call;
import outrigger.engine.Destination;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.hook.Refusal;
import outrigger.jdbc.LadderThreads;
import outrigger.jdbc.Nudge;
import outrigger.jdbc.PoolScope;
import outrigger.jdbc.Routing;
import outrigger.jdbc.SqlErrors;
import outrigger.support.Causes;

/**
 * One wait for a pooled connection. An interrupt ends it at the deadline, and the checks and
 * connects that the pool makes meanwhile end by the same deadline.
 */
final class Borrow extends PoolScope implements Abortable {
  private final Call call = new Call(this);
  private final Thread thread = Thread.currentThread();
  private final Lender lender;
  private final LadderThreads threads;
  private boolean guarded;
  private volatile @Nullable Nudge nudge;

  Borrow(Lender lender, LadderThreads threads) {
    this.lender = lender;
    this.threads = threads;
  }

  @Override
  public void enter() throws Refusal {
    Destination destination = lender.destination();
    Policies policies = Routing.policiesOf(destination);
    if (destination != null && policies != null) {
      if (call.start(destination, policies, Admission.LOCAL_WAIT) == Step.FAIL) {
        throw new Refusal(SqlErrors.notLent(call.explain()));
      }
      guarded = true;
    }
    open();
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Refusal {
    leave();
    // A connect inside it may have met the same deadline a moment before this alarm did.
    boolean late = guarded && (stopAlarm() || (thrown != null && call.timeLeft() <= 0));
    if (late && thrown != null) {
      call.attemptTimedOut(Outcome.EXCUSED_FAILURE, false);
      throw new Refusal(Causes.replacing(thrown, SqlErrors.notLent(call.explain())));
    }
    if (guarded) {
      call.attemptEnded(Outcome.CANCELLED);
    }
    if (returned != null) {
      lender.lent((Connection) returned);
    }
    return Then.PROCEED;
  }

  /** Inside a driver, the call that is under way there does the stopping. */
  @Override
  public Runnable expire() {
    Nudge waker = new Nudge(thread, threads, this::isInnermost);
    nudge = waker;
    return waker;
  }

  @Override
  public void abandon() {
    leave();
    if (guarded) {
      stopAlarm();
      call.abandon();
    }
  }

  @Override
  protected long deadlineAt() {
    return guarded ? call.deadlineAt() : Call.NO_DEADLINE;
  }

  private boolean stopAlarm() {
    boolean rang = call.stopAlarm();
    Nudge waker = nudge;
    if (waker != null) {
      waker.fence();
    }
    return rang;
  }
}
