package outrigger.jdbc;

import java.lang.ref.WeakReference;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Refusal;

/** Whether the agent has broken a connection's transaction, and what it then refuses. */
final class Breakage {
  /** The agent's error that broke it, or null while it can commit. */
  private volatile @Nullable String brokenBy;

  /**
   * The same, once {@code setAutoCommit(true)} has thrown it. Autocommit is still off, as a pool
   * that tracks it expects; but an application that swallowed the error would now write and never
   * commit.
   */
  private volatile @Nullable String autoCommitRefusedBy;

  /** The socket that was cut, until the driver has another. */
  private volatile @Nullable WeakReference<@Nullable Socket> cut;

  /**
   * The connection on which a rollback was tried since the cut. A driver that fails over tries one
   * itself, but then goes on with another connection.
   */
  private volatile @Nullable WeakReference<Connection> givenUpOn;

  /** Whether what was cut was its commit. */
  private volatile boolean inDoubt;

  private volatile boolean condemned;

  boolean isIntact() {
    return brokenBy == null && autoCommitRefusedBy == null && cut == null;
  }

  /** Tells whether it refuses anything, and then goes on doing so after a rollback. */
  boolean condemn() {
    condemned = brokenBy != null || autoCommitRefusedBy != null;
    return condemned;
  }

  @Nullable String brokenBy() {
    return brokenBy;
  }

  boolean isCut() {
    return cut != null;
  }

  void breakBy(String why, boolean byCutCommit) {
    if (brokenBy == null) {
      inDoubt = byCutCommit;
      brokenBy = why;
    }
  }

  void mend() {
    if (brokenBy != null && !condemned) {
      brokenBy = null;
    }
  }

  void connectionCut(@Nullable Socket socket) {
    givenUpOn = null;
    cut = new WeakReference<>(socket);
  }

  /** Tells whether autocommit had been left off against the application's wish. */
  boolean forgetAutoCommit() {
    boolean refused = autoCommitRefusedBy != null;
    autoCommitRefusedBy = null;
    return refused;
  }

  /**
   * Some drivers reconnect by themselves. The new connection has nothing of the old transaction.
   */
  @SuppressWarnings("ReferenceEquality")
  void noticeReconnect(Work work) throws ReflectiveOperationException {
    WeakReference<@Nullable Socket> old = cut;
    Socket now = old == null ? null : work.socket();
    if (old != null && now != null && now != old.get() && !now.isClosed()) {
      cut = null;
      if (isGivenUp(work)) {
        brokenBy = null;
      }
    }
  }

  /** Lets nothing but clean-up into a broken transaction, and turns its commit into a rollback. */
  void screen(Work work) throws Refusal, ReflectiveOperationException {
    noticeReconnect(work);
    screenAfterRefusedAutoCommit(work);
    String why = brokenBy;
    if (why == null || work.action == Action.FETCH) {
      return;
    }
    if (work.action.isExempt()) {
      prepareCleanUp(work, why);
    } else if (work.action != Action.COMMIT) {
      throw new Refusal(inDoubt ? SqlErrors.stillInDoubt(why) : SqlErrors.inBrokenTransaction(why));
    } else if (!(isGivenUp(work) && isCut() && work.point == JdbcPoint.SET_AUTO_COMMIT)) {
      throw new Refusal(
          rollBackInstead(work, why)); // else it is how some drivers are made to reconnect
    }
  }

  /** Gives the error with which the rollback failed, if it did. */
  static @Nullable Exception rollBack(Work work) throws ReflectiveOperationException {
    try {
      work.rollBack();
      return null;
    } catch (SQLException | RuntimeException e) {
      return e;
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isGivenUp(Work work) {
    WeakReference<Connection> connection = givenUpOn;
    return connection != null && connection.get() == work.connection;
  }

  private void screenAfterRefusedAutoCommit(Work work) throws Refusal {
    String refusedBy = autoCommitRefusedBy;
    if (refusedBy != null && brokenBy == null && Stakes.mayWrite(work)) {
      throw new Refusal(SqlErrors.autoCommitStillOff(refusedBy));
    }
    if (refusedBy != null
        && (work.point == JdbcPoint.SET_AUTO_COMMIT || work.action.endsTransaction())) {
      autoCommitRefusedBy = null;
    }
  }

  private void prepareCleanUp(Work work, String why) throws ReflectiveOperationException {
    if (work.action == Action.ROLLBACK) {
      givenUpOn = new WeakReference<>(work.connection);
      work.dialect.beforeRollback(work.connection);
    }
    boolean mayCommit = work.point == JdbcPoint.CLOSE || work.point == JdbcPoint.SET_ISOLATION;
    if (mayCommit && work.dialect.has(Trait.COMMITS_UNASKED) && !isCut()) {
      rollBack(work);
      brokenBy = why; // the application has not ended it
    }
  }

  private SQLException rollBackInstead(Work work, String why) throws ReflectiveOperationException {
    SQLException error = inDoubt ? SqlErrors.stillInDoubt(why) : SqlErrors.rolledBack(why);
    Exception failure = rollBack(work);
    if (failure != null) {
      error.addSuppressed(failure);
    }
    if (work.point == JdbcPoint.SET_AUTO_COMMIT) {
      autoCommitRefusedBy = why;
    }
    return error;
  }
}
