package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;

/**
 * One command of a transaction manager. It has a deadline, and is refused only for a broken branch.
 */
final class XaCommand implements Interception {
  private final JdbcPoint point;
  private final Session session;
  private final @Nullable Operation operation;
  private final String id;

  private XaCommand(JdbcPoint point, Session session, @Nullable Operation operation, String id) {
    this.point = point;
    this.session = session;
    this.operation = operation;
    this.id = id;
  }

  static XaCommand of(
      JdbcPoint point,
      Session session,
      XAResource resource,
      @Nullable Object xid,
      @Nullable Object onePhase)
      throws Refusal, ReflectiveOperationException {
    String id = xid instanceof Xid ? Branches.idOf((Xid) xid) : "";
    // Once it is prepared, only its manager decides.
    boolean votes =
        point == JdbcPoint.XA_PREPARE
            || (point == JdbcPoint.XA_COMMIT && Boolean.TRUE.equals(onePhase));
    String why = votes ? session.adapter.branches.brokenBy(id) : null;
    if (why != null) {
      throw new Refusal(rollBackInstead(session, resource, (Xid) requireNonNull(xid), why));
    }
    if (xid instanceof Xid && (point == JdbcPoint.XA_START || point == JdbcPoint.XA_END)) {
      session.branch = new BranchHandle(resource, (Xid) xid);
      if (point == JdbcPoint.XA_END) {
        ending(session, resource, (Xid) xid, id);
      }
    }
    return new XaCommand(
        point, session, session.adapter.operationOn(session, point, Action.HOUSEKEEPING), id);
  }

  @Override
  public void enter() throws Exception {
    if (operation != null) {
      operation.enter();
    }
  }

  @Override
  public @Nullable Object exit(@Nullable Object returned, @Nullable Throwable thrown)
      throws Exception {
    try {
      if (operation != null) {
        operation.exit(returned, thrown);
      }
    } catch (Refusal late) {
      // The manager takes this for a lost connection, and finds out the rest by recovery.
      throw new Refusal(SqlErrors.forBranch(XAException.XAER_RMFAIL, late.forApplication()));
    } finally {
      if (point.finishesBranch()) {
        session.adapter.branches.forget(id); // it was whole, and a cut now cannot take that back
      }
    }
    if (point == JdbcPoint.XA_ROLLBACK) {
      return afterRollback(thrown);
    }
    if (thrown == null) {
      follow();
    }
    return Then.PROCEED;
  }

  @Override
  public void abandon() {
    if (operation != null) {
      operation.abandon();
    }
  }

  private static void ending(Session session, XAResource resource, Xid xid, String id) {
    if (session.adapter.dialect.has(Trait.DETACHES_BRANCHES)) {
      session.adapter.branches.leftOn(resource, xid, id);
    } else {
      session.transaction.adoptBranch(id);
    }
  }

  private void follow() {
    if (point == JdbcPoint.XA_START) {
      session.transaction.enterBranch(id);
    } else if (point != JdbcPoint.XA_END || session.adapter.dialect.has(Trait.DETACHES_BRANCHES)) {
      session.transaction.leaveBranch(id);
    }
  }

  /** Some managers roll back a branch that they were told had been, and that must not fail. */
  private @Nullable Object afterRollback(@Nullable Throwable thrown) {
    boolean repeated = id.equals(session.rolledBackBranch);
    if (thrown == null) {
      session.transaction.leaveBranch(id);
      session.adapter.branches.forget(id);
    }
    return repeated && thrown instanceof XAException ? null : Then.PROCEED;
  }

  private static XAException rollBackInstead(
      Session session, XAResource resource, Xid xid, String why) {
    XAException error = SqlErrors.forBranch(XAException.XA_RBROLLBACK, SqlErrors.rolledBack(why));
    try {
      resource.rollback(xid);
      session.rolledBackBranch = Branches.idOf(xid);
    } catch (XAException | RuntimeException e) {
      error.addSuppressed(e); // it was never prepared, so the database drops it with its connection
    }
    return error;
  }
}
