package outrigger.jdbc.pool;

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
  private final Thread thread = Thread.currentThread();
  private final Lender lender;
  private final LadderThreads threads;
  private final boolean toldOfWaits;
  private final @Nullable Destination destination;
  private boolean unarmed;
  private @Nullable Call call;
  private volatile @Nullable Nudge nudge;

  /**
   * Makes one that is about to begin.
   *
   * @param toldOfWaits whether {@link #mayWait} comes before all in the pool that can take time
   */
  Borrow(Lender lender, Object dataSource, LadderThreads threads, boolean toldOfWaits) {
    destination = lender.destination(dataSource);
    this.lender = lender;
    this.threads = threads;
    this.toldOfWaits = toldOfWaits;
  }

  @Override
  public void enter() throws Refusal {
    if (destination != null && toldOfWaits && lender.hasLent() && destination.admitsAll()) {
      unarmed = true;
    } else if (destination != null) {
      Call refused = arm(destination, Admission.LOCAL_WAIT);
      if (refused != null) {
        throw new Refusal(SqlErrors.notLent(refused.explain()));
      }
    }
    open();
  }

  /** Starts the deadline, which a borrow that finds an idle connection has no need to pay for. */
  void mayWait() {
    if (unarmed && destination != null) {
      unarmed = false;
      arm(destination, Admission.ADMITTED_WAIT);
    }
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Refusal {
    leave();
    Call armed = call;
    // A connect inside it may have met the same deadline a moment before this alarm did.
    if (armed != null
        && (stopAlarm(armed) || (thrown != null && armed.timeLeft() <= 0))
        && thrown != null) {
      armed.attemptTimedOut(Outcome.EXCUSED_FAILURE, false);
      throw new Refusal(Causes.replacing(thrown, SqlErrors.notLent(armed.explain())));
    }
    if (armed != null) {
      armed.attemptEnded(Outcome.CANCELLED);
    }
    if (returned != null) {
      lender.lent(returned);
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
  public Thread caller() {
    return thread;
  }

  @Override
  public String request() {
    return "borrow";
  }

  @Override
  public String phase() {
    return "waiting for the pool";
  }

  @Override
  public void abandon() {
    leave();
    if (call != null) {
      stopAlarm(call);
      call.abandon();
    }
  }

  @Override
  protected long deadlineAt() {
    return call != null ? call.deadlineAt() : Call.NO_DEADLINE;
  }

  @Override
  protected void refuseIfLate() throws Refusal {
    if (call != null && call.timeLeft() <= 0) {
      throw new Refusal(SqlErrors.notLent(call.explain()));
    }
  }

  /** Gives the call if it was refused. */
  private @Nullable Call arm(Destination destination, Admission admission) {
    Policies policies = Routing.policiesOf(destination);
    if (policies == null) {
      return null;
    }
    call = new Call(this);
    return call.start(destination, policies, admission) == Step.FAIL ? call : null;
  }

  private boolean stopAlarm(Call armed) {
    boolean rang = armed.stopAlarm();
    Nudge waker = nudge;
    if (waker != null) {
      waker.fence();
    }
    return rang;
  }
}
