package outrigger.jdbc;

import java.net.Socket;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.engine.Call;
import outrigger.engine.Destination;
import outrigger.engine.Lease;
import outrigger.hook.Refusal;

/** What the agent knows of one connection's transaction. It outlasts any change of settings. */
final class Transaction {
  private final Lease place = new Lease();
  private final Breakage breakage = new Breakage();
  private final OuterSavepoint outerSavepoint = new OuterSavepoint();
  private final Branches branches;

  /** Whether it has passed a breaker and a bulkhead, after which none refuses it. */
  private volatile boolean admitted;

  /** The destination whose {@code sql} its first statement matched. */
  private volatile @Nullable Destination admittedBySql;

  /** Whether one was open when that was last known, for a driver that cannot tell at any time. */
  private volatile boolean open;

  /** Whether the database may have ended that one by itself, as it does for a deadlock. */
  private volatile boolean doubtful;

  private volatile boolean hasSavepoint;
  private volatile @Nullable String branch;

  Transaction(Branches branches) {
    this.branches = branches;
  }

  void beginAs(TransactionState state) {
    open = state == TransactionState.OPEN;
  }

  void sample(Work work) throws ReflectiveOperationException {
    boolean isOpen =
        work.dialect.has(Trait.EXACT_STATE)
            ? work.transactionState() == TransactionState.OPEN
            : open;
    boolean manual = !work.isAutoCommit();
    work.inTransaction = isOpen || manual;
    work.mayAutoCommit = !manual && (!isOpen || doubtful);
  }

  /** Settles what the work means for it, before it is screened and admitted. */
  void prepare(Work work) throws ReflectiveOperationException {
    sample(work);
    if (work.dialect.has(Trait.SAVEPOINT_BEGINS)) {
      outerSavepoint.reinterpret(work);
    }
  }

  void refuseIfBroken(Work work) throws Refusal, ReflectiveOperationException {
    if (!breakage.isIntact()) {
      breakage.screen(work);
    }
  }

  boolean isBroken() {
    return breakage.brokenBy() != null;
  }

  /** Tells whether it is broken, and then stays so whatever happens. */
  boolean condemnIfBroken() {
    return breakage.condemn();
  }

  Admission admissionOf(Work work) {
    if (work.action.isExempt() || (work.action == Action.COMMIT && !admitted)) {
      return Admission.EXEMPT;
    }
    if (work.action == Action.FETCH || work.action == Action.BEGIN) {
      return work.action == Action.FETCH && work.dialect.has(Trait.HIDDEN_FETCHES)
          ? Admission.INCIDENTAL
          : Admission.GRANTED;
    }
    if (!admitted || !work.inTransaction) {
      return Admission.REQUIRED;
    }
    return work.bySql == null || work.bySql.equals(admittedBySql)
        ? Admission.GRANTED
        : Admission.ELSEWHERE;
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
    if (isCut(work)) {
      setOpen(false); // the database rolls back what was open
      release();
    } else if (work.action == Action.FETCH) {
      idle();
    } else if (work.action != Action.HOUSEKEEPING) {
      setOpen(isOpenAfter(work, succeeded));
      doubt(open && !work.dialect.has(Trait.EXACT_STATE) && !isKnownOpen(work, succeeded));
      follow(work, succeeded, running);
    } else if (work.point == JdbcPoint.SET_AUTO_COMMIT
        && succeeded
        && work.transactionState() == TransactionState.NONE) {
      setOpen(false);
    }
  }

  boolean isOpenAfter(Work work, boolean succeeded) throws ReflectiveOperationException {
    if (work.action == Action.CLOSE) {
      return false;
    }
    // An empty batch succeeds with no word from the server.
    boolean told = work.dialect.has(Trait.EXACT_STATE) || (succeeded && !work.isBatch());
    TransactionState state = told ? work.transactionState() : TransactionState.UNKNOWN;
    if (state == TransactionState.OPEN || state == TransactionState.NONE) {
      return state == TransactionState.OPEN;
    }
    if (state == TransactionState.UNKNOWN
        && (work.action == Action.ROLLBACK || (succeeded && work.endsTransaction()))) {
      return false;
    }
    return work.inTransaction || ((succeeded || work.isSeveral()) && work.beginsTransaction());
  }

  void breakBy(String why) {
    breakBy(why, false);
  }

  void breakBy(String why, boolean byCutCommit) {
    breakage.breakBy(why, byCutCommit);
    String id = branch;
    if (id != null) {
      branches.breakBy(id, why);
    }
  }

  void connectionCut(@Nullable Socket socket) {
    breakage.connectionCut(socket);
  }

  /** Starts the time after which an idle transaction gives up its place. */
  void idle() {
    if (admitted) {
      place.idle();
    }
  }

  /** The connection now works for an XA branch, which may have been broken on another. */
  void enterBranch(String id) {
    if (!id.equals(branch)) {
      release();
      branch = id;
    }
    setOpen(true);
    doubt(false);
    String why = branches.brokenBy(id);
    if (why != null) {
      breakage.breakBy(why, false);
    }
  }

  /** Takes on a branch that was started before the agent was attached, broken if this is. */
  void adoptBranch(String id) {
    String why = breakage.brokenBy();
    if (branch == null) {
      branch = id;
      if (why != null) {
        branches.breakBy(id, why);
      }
    }
  }

  /** Does nothing unless it works for that branch. */
  void leaveBranch(String id) {
    if (id.equals(branch)) {
      branch = null;
      setOpen(false);
      breakage.mend();
      release();
    }
  }

  boolean isAdmitted() {
    return admitted;
  }

  boolean isAtRest() {
    return !admitted && breakage.isIntact();
  }

  /** Tells whether the connection is fit to be lent again. */
  boolean returnToPool(Work work, boolean poolResetsAutoCommit)
      throws ReflectiveOperationException {
    if (branch != null) {
      return !isCut(work); // its manager ends it, and keeps the connection from others until then
    }
    boolean leftOff = breakage.forgetAutoCommit();
    if (isBroken() && !isCut(work)) {
      Breakage.rollBack(work);
    }
    release();
    return breakage.isIntact() && (poolResetsAutoCommit || !leftOff);
  }

  private boolean isCut(Work work) throws ReflectiveOperationException {
    breakage.noticeReconnect(work);
    return breakage.isCut();
  }

  private void follow(Work work, boolean succeeded, @Nullable Call running) {
    if (succeeded && (open || work.inTransaction || isBroken()) && work.endsTransaction()) {
      breakage.mend();
      release();
    } else if (!open || work.action == Action.ROLLBACK) {
      release(); // if it is broken, it stays so until the application ends it
    } else if (work.action != Action.BEGIN || admitted) {
      stayOpen(work, running);
      if (succeeded) {
        followSavepoints(work);
      }
    }
  }

  /** Only the server's word, or a BEGIN, lifts a doubt that an error has raised. */
  private boolean isKnownOpen(Work work, boolean succeeded) throws ReflectiveOperationException {
    if (!succeeded || (work.isBatch() && work.isAutoCommit() && Stakes.mayCommitInPart(work))) {
      return false;
    }
    return !doubtful
        || work.beginsTransaction()
        || (!work.isBatch() && work.transactionState() == TransactionState.OPEN);
  }

  private void doubt(boolean isDoubtful) {
    if (doubtful != isDoubtful) {
      doubtful = isDoubtful;
    }
  }

  private void setOpen(boolean isOpen) {
    if (open != isOpen) {
      open = isOpen;
    }
  }

  private void stayOpen(Work work, @Nullable Call running) {
    if (!admitted) {
      admitted = true;
      admittedBySql = work.bySql;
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
      breakage.mend();
      branches.forget(branch);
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
