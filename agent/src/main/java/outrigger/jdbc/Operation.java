package outrigger.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.engine.Abortable;
import outrigger.engine.Admission;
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
  private final JdbcAdapter adapter;
  private final Dialect dialect;
  private final Session session;
  private final Transaction transaction;
  private final Work work = new Work();
  private final Call call = new Call(this);

  private boolean hasTurn;

  /** Null while the agent is off, when it only keeps track of the transaction. */
  private @Nullable Policies policies;

  private volatile boolean waitingForTurn;
  private volatile @Nullable Ladder ladder;
  private boolean skippingEntries;

  Operation(JdbcAdapter adapter, Session session) {
    this.adapter = adapter;
    this.session = session;
    dialect = adapter.dialect;
    transaction = session.transaction;
  }

  Operation withTurn() {
    hasTurn = true;
    return this;
  }

  Operation of(Action action, Connection connection, Object driverSession) {
    work.action = action;
    work.connection = connection;
    work.session = driverSession;
    return this;
  }

  Operation on(Statement statement, @Nullable String sql, boolean batch) {
    work.statement = statement;
    work.sql = sql;
    work.batch = batch;
    return this;
  }

  @Override
  public void enter() throws Refusal, ReflectiveOperationException {
    try {
      refuseIfBroken();
      admit();
    } catch (Refusal refusal) {
      finish();
      throw refusal;
    }
    if (transaction.isAdmitted() && !work.action.isExempt()) {
      transaction.use();
    }
    open();
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    leave();
    SQLException own = policies != null && call.stopAlarm() ? verdictAfterAlarm(thrown) : null;
    track(thrown == null && own == null);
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

  /** Once the time is up, the rest of a batch is not run. One error stands for all of it. */
  @Nullable Interception batchEntry() throws Refusal {
    if (ladder == null) {
      return null;
    }
    if (skippingEntries) {
      return new Answer(Statement.EXECUTE_FAILED);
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
    ladder = new Ladder(adapter, work.session(), work.statement, !work.action.isExempt(), grace);
    return ladder;
  }

  @Override
  public void abandon() {
    leave();
    call.abandon();
    if (ladder != null && work.inTransaction) {
      transaction.breakBy(call.explain()); // the cancel may have hit
    }
    finish();
  }

  private void refuseIfBroken() throws Refusal, ReflectiveOperationException {
    String why = transaction.brokenBy();
    if (why == null || work.action.isExempt()) {
      return;
    }
    if (work.action != Action.COMMIT) {
      throw new Refusal(SqlErrors.inBrokenTransaction(why));
    }
    SQLException error = SqlErrors.rolledBack(why);
    Connection connection = work.connection();
    try {
      if (dialect.isAutoCommit(connection, work.session())) {
        try (Statement statement = connection.createStatement()) {
          statement.execute("ROLLBACK"); // the transaction was begun by SQL
        }
      } else {
        connection.rollback();
      }
    } catch (SQLException | RuntimeException e) {
      error.addSuppressed(e);
    }
    throw new Refusal(error);
  }

  private void admit() throws Refusal, ReflectiveOperationException {
    sampleTransaction();
    boolean off = adapter.services.destinations.settings().mode() == Mode.OFF;
    Destination destination = off ? null : session.destination();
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
    if (BlockingDriver.await(call, call.start(destination, inForce, admission())) == Step.FAIL) {
      throw notSent();
    }
    if (mustWait) {
      awaitTurn();
    }
  }

  private void sampleTransaction() throws ReflectiveOperationException {
    work.inTransaction =
        dialect.hasOpenTransaction(work.session())
            || !dialect.isAutoCommit(work.connection(), work.session());
  }

  private Admission admission() {
    if (work.action.isExempt() || (work.action == Action.COMMIT && !transaction.isAdmitted())) {
      return Admission.EXEMPT;
    }
    return work.action == Action.BEGIN || (transaction.isAdmitted() && work.inTransaction)
        ? Admission.GRANTED
        : Admission.REQUIRED;
  }

  private void awaitTurn() throws Refusal, ReflectiveOperationException {
    boolean interrupted = false;
    while (!hasTurn && call.timeLeft() > 0) {
      try {
        hasTurn = session.turn.tryAcquire(call.timeLeft(), NANOSECONDS);
      } catch (InterruptedException e) {
        interrupted = true; // the driver's own lock would not have given way either
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    sampleTransaction();
    if (hasTurn && transaction.brokenBy() != null) {
      call.attemptEnded(Outcome.CANCELLED);
      refuseIfBroken();
    }
    waitingForTurn = !hasTurn;
    // Checked after the flag fell, so that an alarm either sees it or is seen here.
    if (!hasTurn || call.timeLeft() <= 0) {
      call.stopAlarm();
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
    SQLException own = null;
    if (thrown == null) {
      // A result that arrives anyway is returned, so an applied write is never called cancelled.
      boolean sentCancel = ladder != null && ladder.sentCancel();
      if (sentCancel && dialect.isUnconfirmed(work.connection(), work.statement)) {
        return SqlErrors.cancelledInPart(why, null);
      }
    } else if (cut) {
      own = SqlErrors.cut(why, cancelled ? work.mayCommitInPart() : work.mayCommit());
    } else if (cancelled) {
      own =
          work.mayCommitInPart()
              ? SqlErrors.cancelledInPart(why, thrown)
              : SqlErrors.cancelled(why);
    }
    boolean lost = cut && thrown == null && !work.endsTransaction();
    boolean open = work.inTransaction || dialect.hasOpenTransaction(work.session());
    if ((own != null || lost) && open) {
      transaction.breakBy(why);
    }
    return own;
  }

  private boolean fence(boolean hit) throws ReflectiveOperationException {
    Ladder climbed = ladder;
    boolean cut = climbed != null && climbed.fence(hit);
    if (cut) {
      transaction.connectionCut();
    }
    return cut;
  }

  /** Follows the transaction through what has just happened to it. */
  private void track(boolean succeeded) throws ReflectiveOperationException {
    Action action = work.action;
    if (action == Action.VALIDATE || transaction.isCut()) {
      return;
    }
    if (succeeded && action == Action.ROLLBACK_TO_SAVEPOINT) {
      transaction.rolledBackToSavepoint();
    }
    boolean open = action != Action.CLOSE && dialect.hasOpenTransaction(work.session());
    if (succeeded && (open || work.inTransaction) && work.endsTransaction()) {
      transaction.end();
    } else if (succeeded && action == Action.ROLLBACK) {
      transaction.end(); // one whose opening statement was refused, so the database never had it
    } else if (!open || action == Action.ROLLBACK) {
      transaction.release();
    } else if (action != Action.BEGIN || transaction.isAdmitted()) {
      transaction.stayOpen(policies == null ? null : call);
      if (succeeded && work.setsSavepoint()) {
        transaction.savepointSet();
      }
    }
  }

  private void finish() {
    work.clear();
    if (ladder != null) {
      ladder = null;
      skippingEntries = false;
    }
    if (hasTurn) {
      hasTurn = false;
      session.turn.release();
    }
  }
}
