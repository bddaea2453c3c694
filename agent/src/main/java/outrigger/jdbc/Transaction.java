package outrigger.jdbc;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.engine.Call;
import outrigger.engine.Lease;
import outrigger.hook.Refusal;

/** What the agent knows of one connection's transaction. It outlasts any change of settings. */
final class Transaction {
  private final Lease place = new Lease();

  /** Whether it has passed the breaker and the bulkhead, which then never refuse it. */
  private volatile boolean admitted;

  private volatile boolean hasSavepoint;
  private volatile boolean cut;

  /** The agent's error that broke it, or null while it can commit. */
  private volatile @Nullable String brokenBy;

  /**
   * The same, once {@code setAutoCommit(true)} has thrown it. Autocommit is still off, as a pool
   * that tracks it expects; but an application that swallowed the error would now write and never
   * commit.
   */
  private volatile @Nullable String autoCommitRefusedBy;

  /** Whether it may refuse work. */
  private boolean isBroken() {
    return brokenBy != null || autoCommitRefusedBy != null;
  }

  /** Lets nothing but clean-up into a broken transaction, and turns its commit into a rollback. */
  void refuseIfBroken(Work work) throws Refusal, ReflectiveOperationException {
    String refusedBy = autoCommitRefusedBy;
    if (refusedBy != null && work.mayWrite()) {
      throw new Refusal(SqlErrors.autoCommitStillOff(refusedBy));
    }
    if (refusedBy != null && (work.switchesAutoCommit() || work.action.endsTransaction())) {
      autoCommitRefusedBy = null;
    }
    String why = brokenBy;
    if (why == null || work.action.isExempt()) {
      return;
    }
    if (work.action != Action.COMMIT) {
      throw new Refusal(SqlErrors.inBrokenTransaction(why));
    }
    SQLException error = SqlErrors.rolledBack(why);
    try {
      work.rollBackInstead();
    } catch (SQLException | RuntimeException e) {
      error.addSuppressed(e);
    }
    if (work.switchesAutoCommit()) {
      autoCommitRefusedBy = why;
    }
    throw new Refusal(error);
  }

  Admission admissionOf(Work work) {
    if (work.action.isExempt() || (work.action == Action.COMMIT && !admitted)) {
      return Admission.EXEMPT;
    }
    return work.action == Action.BEGIN || (admitted && work.inTransaction)
        ? Admission.GRANTED
        : Admission.REQUIRED;
  }

  void before(Work work) {
    if (admitted && !work.action.isExempt()) {
      place.use();
    }
  }

  /**
   * Follows the transaction through what has just happened to it.
   *
   * @param running the work's call, whose place the transaction keeps if this opened it
   */
  void after(Work work, boolean succeeded, @Nullable Call running)
      throws ReflectiveOperationException {
    Action action = work.action;
    if (action == Action.HOUSEKEEPING || cut) {
      return;
    }
    boolean open = action != Action.CLOSE && work.leftTransactionOpen();
    if (succeeded && (open || work.inTransaction || isBroken()) && work.endsTransaction()) {
      brokenBy = null;
      release();
    } else if (!open || action == Action.ROLLBACK) {
      release(); // if it is broken, it stays so until the application ends it
    } else if (action != Action.BEGIN || admitted) {
      stayOpen(running);
      if (succeeded) {
        followSavepoints(work);
      }
    }
  }

  void breakBy(String why) {
    if (brokenBy == null) {
      brokenBy = why;
    }
  }

  /** The database rolls back what was open, and no rollback can mend the connection. */
  void connectionCut() {
    cut = true;
    release();
  }

  /** Starts the time after which an idle transaction gives up its place. */
  void idle() {
    place.idle();
  }

  private void stayOpen(@Nullable Call running) {
    if (!admitted) {
      admitted = true;
      if (running != null) {
        place.takeOver(running);
      }
    }
    idle();
  }

  /**
   * No savepoint can be set in a broken transaction, so any that exists is from before the error.
   */
  private void followSavepoints(Work work) {
    if (work.action == Action.ROLLBACK_TO_SAVEPOINT && hasSavepoint) {
      brokenBy = null;
    }
    if (work.setsSavepoint()) {
      hasSavepoint = true;
    }
  }

  private void release() {
    if (admitted) {
      admitted = false;
      hasSavepoint = false;
      place.end();
    }
  }
}
