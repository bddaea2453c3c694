package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import java.net.Socket;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.engine.Abortable;
import outrigger.engine.Call;
import outrigger.engine.Destination;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.net.Abandoned;
import outrigger.net.Scope;
import outrigger.net.Waits;
import outrigger.net.Wire;
import outrigger.support.Causes;

/**
 * One statement, batch, fetch, commit or clean-up on a connection, from its admission to its
 * verdict.
 */
final class Operation extends Scope implements Interception, Abortable {
  final Session session;

  private final Transaction transaction;
  final Call call = new Call(this);

  /** Null between operations: it refers to the key of the weak map that holds the session. */
  private @Nullable Work current;

  private boolean hasTurn;
  private boolean isOutOfTurn;

  /** Whether it waits in the agent, so that what runs on the connection is not its own. */
  private volatile boolean heldUp;

  private volatile @Nullable Ladder ladder;

  Operation(Session session) {
    this.session = session;
    transaction = session.transaction;
    call.reuse();
  }

  Operation begin(Work work, boolean withTurn) {
    current = work;
    hasTurn = withTurn;
    return this;
  }

  Work work() {
    return requireNonNull(current);
  }

  boolean hasTurn() {
    return hasTurn;
  }

  void holdUp(boolean isHeldUp) {
    heldUp = isHeldUp;
  }

  @Override
  public void enter() throws Exception {
    Work work = work();
    try {
      transaction.prepare(work);
      transaction.refuseIfBroken(work);
      admit(work);
    } catch (Refusal refusal) {
      work.discardBatch();
      finish();
      throw refusal;
    }
    if (!hasTurn) {
      isOutOfTurn = true;
      session.outOfTurn.incrementAndGet();
    }
    transaction.before(work);
    if (work.point == JdbcPoint.VALIDATE) {
      openAndLend();
    } else {
      open();
    }
    if (work.policies != null && call.wantsCallSite() && hasTurn) {
      call.sampleCallSite(work.hasOwnTimeout());
    }
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    Work work = work();
    Policies policies = work.policies;
    leave();
    boolean late = policies != null && call.stopAlarm();
    SQLException own =
        late ? new Overrun(work, session, call.explain()).verdict(thrown, ladder) : null;
    noticeReconnect(work);
    transaction.after(work, thrown == null && own == null, policies == null ? null : call);
    if (thrown == null && policies != null && work.point == JdbcPoint.EXECUTE) {
      Streams.follow(session, work);
    }
    SQLException error = own == null ? null : timedOut(work, own, returned);
    if (late) {
      cutIfDetached();
    }
    if (error != null) {
      throw new Refusal(Causes.replacing(thrown, error));
    }
    if (policies != null && repeats(work, thrown, policies, late)) {
      open();
      return Then.REPEAT;
    }
    finish();
    if (thrown instanceof Abandoned) {
      throw new Refusal(
          SqlErrors.cut("outrigger: another call on this connection timed out", true));
    }
    return Then.PROCEED;
  }

  /** Once the time is up, the rest of a batch is not run. */
  @Nullable Interception batchEntry(Object woven, @Nullable Object second) throws Exception {
    Work work = work();
    if (ladder == null
        || !work.isBatch()
        || !work.dialect.beforeSkippingEntry(requireNonNull(work.statement), woven, second)) {
      return null;
    }
    if (ladder.skipEntry() && work.dialect.skipsEntriesQuietly(woven)) {
      return new Answer(Statement.EXECUTE_FAILED);
    }
    throw new Refusal(SqlErrors.cancelled(call.explain()));
  }

  @Override
  public @Nullable Runnable expire() {
    if (heldUp) {
      return null;
    }
    Work work = work();
    long grace = requireNonNull(work.policies).cancelGrace;
    ladder =
        new Ladder(
            session,
            work,
            work.pool == null ? grace : work.pool.graceLeft(grace),
            !requireNonNull(work.policies).limitsAttempts());
    return ladder;
  }

  /**
   * Where threads overlap on a connection only a cut is safe, and an embedded one has no socket.
   */
  @Override
  public boolean canAbort() {
    Work work = current;
    return work != null && (session.outOfTurn.get() == 0 || !work.dialect.isEmbedded(work.session));
  }

  @Override
  public @Nullable Thread caller() {
    Work work = current;
    return work == null ? null : work.thread;
  }

  @Override
  public String request() {
    Work work = current;
    return work == null ? "" : work.describe();
  }

  @Override
  public String phase() {
    return hasTurn ? "waiting for the database" : "waiting for another thread";
  }

  @Override
  public void abandon() {
    leave();
    call.abandon();
    if (ladder != null && current != null && current.inTransaction) {
      transaction.breakBy(call.explain()); // the cancel may have hit
    }
    transaction.idle();
    finish();
  }

  /** A driver that fails over does it inside the statement, and might then send it again. */
  @Override
  protected @Nullable Wire wire() {
    Work work = work();
    if (work.dialect.isEmbedded(work.session)) {
      return null;
    }
    Wire wire = session.reconnectWire(work.policies != null && work.policies.limitsAttempts());
    if (ladder != null && ladder.hasCut()) {
      wire.expire();
    }
    return wire;
  }

  private void admit(Work work) throws Exception {
    Destination usual =
        work.dialect.isClosed(work.connection, work.session) ? null : session.routing.usual();
    work.bySql = usual == null ? null : session.routing.bySql(work);
    Destination destination = work.bySql != null ? work.bySql : usual;
    Policies inForce = Routing.policiesOf(destination);
    work.policies = inForce;

    if (destination == null || inForce == null) {
      return;
    }
    boolean mustWait = !hasTurn && inForce.limitsAttempts() && !work.action.isExempt();
    if (mustWait) {
      heldUp = true;
    }
    Step step =
        call.start(
            destination, inForce, transaction.admissionOf(work), PoolScope.deadlineOf(work.pool));
    if (Waits.await(call, step) == Step.FAIL) {
      throw notSent(work);
    }
    if (mustWait) {
      awaitTurn(work);
    }
  }

  private void awaitTurn(Work work) throws Refusal, ReflectiveOperationException {
    hasTurn = session.turn.await(call);
    transaction.sample(work);
    try {
      if (hasTurn) {
        transaction.refuseIfBroken(work);
      }
    } catch (Refusal refusal) {
      call.attemptEnded(Outcome.CANCELLED);
      throw refusal;
    }
    heldUp = !hasTurn;
    // Checked after the flag fell, so that an alarm either sees that or is seen here.
    if (!hasTurn || call.timeLeft() <= 0) {
      call.attemptTimedOut(Outcome.EXCUSED_FAILURE, false);
      fenceUnsent();
      throw notSent(work);
    }
  }

  /** It has outlived the hooks that would keep a broken transaction from committing. */
  private void cutIfDetached() throws ReflectiveOperationException {
    if (session.adapter.isDetached()) {
      Farewell.cutIfBroken(session);
    }
  }

  private Refusal notSent(Work work) throws ReflectiveOperationException {
    if (work.inTransaction || work.beginsTransaction()) {
      transaction.breakBy(call.explain());
      cutIfDetached();
    }
    return new Refusal(SqlErrors.notSent(call));
  }

  private SQLException timedOut(Work work, SQLException own, @Nullable Object returned)
      throws ReflectiveOperationException {
    call.attemptTimedOut(Outcome.FAILURE, false);
    if (work.dialect.has(Trait.CANCEL_MAY_DISCONNECT)) {
      session.setSuspect(true);
    }
    if (returned != null && work.dialect.isEmbedded(work.session)) {
      work.closeResult(returned); // while it is open, SQLite goes on cancelling
    }
    boolean strands = Stakes.mayStrandTransaction(work) && (ladder == null || !ladder.hasCut());
    finish();
    if (strands) {
      Breakage.rollBack(work); // else later statements would join it, and the next BEGIN commit it
    }
    return own;
  }

  /** Reports the attempt, and tells whether another is to begin now. */
  private boolean repeats(Work work, @Nullable Throwable thrown, Policies inForce, boolean late)
      throws ReflectiveOperationException {
    if (thrown == null) {
      if (!work.action.isExempt()) {
        session.setSuspect(false);
      }
      call.attemptEnded(Outcome.SUCCESS);
      return false;
    }
    Diagnosis diagnosis = Diagnosis.of(thrown, work.dialect);
    if (diagnosis == Diagnosis.DISCONNECTED && inForce.protects()) {
      session.setSuspect(true);
    }
    if (late || diagnosis != Diagnosis.CONFLICT || !isRepeatable(work, inForce)) {
      call.attemptEnded(diagnosis.outcome);
      return false;
    }
    if (Waits.await(call, call.attemptEndedRepeatably(diagnosis.outcome, 0)) != Step.RUN) {
      return false;
    }
    transaction.sample(work); // a thread that shares the connection may have begun one meanwhile
    if (work.inTransaction) {
      call.attemptEnded(diagnosis.outcome);
      fenceUnsent();
    }
    return !work.inTransaction;
  }

  private void fenceUnsent() throws ReflectiveOperationException {
    if (ladder != null) {
      ladder.fence(false);
    }
  }

  private boolean isRepeatable(Work work, Policies inForce) {
    return inForce.retry != null
        && Stakes.isRepeatable(work, inForce.retry.writes)
        && !session.adapter.streamParameters.areIn(requireNonNull(work.statement));
  }

  private void noticeReconnect(Work work) {
    Socket opened = session.endReconnect();
    if (opened != null) {
      work.dialect.reconnecting(work.session, opened);
    }
  }

  private void finish() {
    if (ladder != null) {
      if (current != null && current.pool != null && ladder.hasCut()) {
        current.pool.spendGrace();
      }
      ladder = null;
    }
    current = null;
    if (isOutOfTurn) {
      isOutOfTurn = false;
      session.outOfTurn.decrementAndGet();
    }
    if (hasTurn) {
      hasTurn = false;
      try {
        session.turn.end();
      } catch (StackOverflowError e) {
        hasTurn = true; // for the dispatcher's second try
        throw e;
      }
    }
  }
}
