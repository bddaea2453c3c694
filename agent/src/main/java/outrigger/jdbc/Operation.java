package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.engine.Abortable;
import outrigger.engine.BlockingDriver;
import outrigger.engine.Call;
import outrigger.engine.Destination;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.net.Scope;
import outrigger.support.Causes;

/** One statement, batch, commit or clean-up on a connection, from its admission to its verdict. */
final class Operation extends Scope implements Interception, Abortable {
  final Work work;

  private final JdbcAdapter adapter;
  private final Session session;
  private final Transaction transaction;
  private final Call call = new Call(this);

  /** Null while the agent is off, when it only keeps track of the transaction. */
  private @Nullable Policies policies;

  private boolean hasTurn;
  private volatile boolean waitingForTurn;
  private volatile @Nullable Ladder ladder;
  private boolean skippingEntries;

  Operation(JdbcAdapter adapter, Session session) {
    this.adapter = adapter;
    this.session = session;
    transaction = session.transaction;
    work = new Work(adapter.dialect);
  }

  Operation withTurn() {
    hasTurn = true;
    return this;
  }

  @Override
  public void enter() throws Exception {
    try {
      transaction.refuseIfBroken(work);
      admit();
    } catch (Refusal refusal) {
      work.discardBatch();
      finish();
      throw refusal;
    }
    transaction.before(work);
    open();
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    leave();
    SQLException own = policies != null && call.stopAlarm() ? verdictAfterAlarm(thrown) : null;
    transaction.after(work, thrown == null && own == null, policies == null ? null : call);
    if (own != null) {
      call.attemptTimedOut(Outcome.FAILURE, false);
    } else if (policies != null) {
      call.attemptEnded(SqlOutcomes.of(thrown));
    }
    finish();
    if (own != null) {
      throw new Refusal(Causes.replacing(thrown, own));
    }
    return Then.PROCEED;
  }

  /** Once the time is up, the rest of a batch is not run. */
  @Nullable Interception batchEntry(Object woven, @Nullable Object second) throws Exception {
    if (ladder == null
        || !work.isBatch()
        || !adapter.dialect.beforeSkippingEntry(requireNonNull(work.statement), woven, second)) {
      return null;
    }
    if (skippingEntries && woven instanceof Statement) {
      return new Answer(
          Statement.EXECUTE_FAILED); // chaining an error for each takes quadratic time
    }
    skippingEntries = true;
    throw new Refusal(SqlErrors.cancelled(call.explain()));
  }

  @Override
  public @Nullable Runnable expire() {
    if (waitingForTurn) {
      return null; // what is running on the connection is another thread's
    }
    long grace = requireNonNull(policies).cancelGrace;
    ladder = new Ladder(adapter, session, work, grace);
    return ladder;
  }

  @Override
  public void abandon() {
    leave();
    call.abandon();
    if (ladder != null && work.inTransaction) {
      transaction.breakBy(call.explain()); // the cancel may have hit
    }
    transaction.idle();
    finish();
  }

  private void admit() throws Exception {
    work.sampleTransaction();
    Destination destination = work.isOnClosedConnection() ? null : session.destination();
    Policies inForce = destination == null ? null : destination.policies(Protocol.JDBC);
    if (destination == null || inForce == null || inForce.mode == Mode.OFF) {
      policies = null;
      return;
    }
    policies = inForce;
    boolean mustWait = !hasTurn && inForce.limitsAttempts() && !work.action.isExempt();
    if (mustWait) {
      waitingForTurn = true;
    }
    Step step = call.start(destination, inForce, transaction.admissionOf(work));
    if (BlockingDriver.await(call, step) == Step.FAIL) {
      throw notSent();
    }
    if (mustWait) {
      awaitTurn();
    }
  }

  private void awaitTurn() throws Refusal, ReflectiveOperationException {
    hasTurn = session.awaitTurn(call);
    work.sampleTransaction();
    try {
      if (hasTurn) {
        transaction.refuseIfBroken(work);
      }
    } catch (Refusal refusal) {
      call.attemptEnded(Outcome.CANCELLED);
      throw refusal;
    }
    waitingForTurn = !hasTurn;
    // Checked after the flag fell, so that an alarm either sees that or is seen here.
    if (!hasTurn || call.timeLeft() <= 0) {
      call.attemptTimedOut(Outcome.EXCUSED_FAILURE, false);
      fence(false);
      throw notSent();
    }
  }

  private Refusal notSent() {
    if (work.belongsToTransaction()) {
      transaction.breakBy(call.explain());
    }
    return new Refusal(SqlErrors.notSent(call));
  }

  /** Gives the agent's error, or null where the driver's result or error stands. */
  private @Nullable SQLException verdictAfterAlarm(@Nullable Throwable thrown) throws Exception {
    String why = call.explain();
    boolean cancelled = SqlOutcomes.isCancellation(thrown);
    boolean cut = fence(cancelled);
    if (thrown == null) {
      // A result that arrives anyway is returned, so an applied write is never called cancelled.
      if (cut && work.leftTransactionOpen() && !work.endsTransaction()) {
        transaction.breakBy(why);
      }
      boolean sentCancel = ladder != null && ladder.sentCancel();
      return sentCancel && work.isUnconfirmed() ? SqlErrors.cancelledInPart(why, null) : null;
    }
    if (!cut && !cancelled) {
      return null;
    }
    if (work.inTransaction || work.leftTransactionOpen()) {
      transaction.breakBy(why);
    }
    if (cut) {
      return SqlErrors.cut(why, cancelled ? work.mayCommitInPart() : work.mayCommit());
    }
    return work.mayCommitInPart()
        ? SqlErrors.cancelledInPart(why, thrown)
        : SqlErrors.cancelled(why);
  }

  private boolean fence(boolean hit) throws ReflectiveOperationException {
    Ladder climbed = ladder;
    boolean cut = climbed != null && climbed.fence(hit);
    if (cut) {
      transaction.connectionCut();
    }
    return cut;
  }

  private void finish() {
    work.clear();
    if (ladder != null) {
      ladder = null;
      skippingEntries = false;
    }
    if (hasTurn) {
      hasTurn = false;
      try {
        session.endTurn();
      } catch (StackOverflowError e) {
        hasTurn = true; // for the dispatcher's second try
        throw e;
      }
    }
  }
}
