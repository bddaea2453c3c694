package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Cuts a broken transaction for a detach. Once the hooks are gone, only a closed connection keeps
 * it from committing.
 */
final class Farewell {
  private Farewell() {}

  static void cutIfBroken(Session session) throws ReflectiveOperationException {
    if (!session.transaction.condemnIfBroken()) {
      return;
    }
    Dialect dialect = session.adapter.dialect;
    Connection connection = session.connection();
    Object key = connection == null ? null : dialect.sessionOf(connection);
    Socket socket = connection == null || key == null ? null : dialect.socketOf(connection, key);
    if (socket != null) {
      dialect.beforeCut(requireNonNull(key));
      session.cut(socket);
    } else if (!BranchHandle.rollBack(session.branch, true) && connection != null && key != null) {
      endWithoutSocket(new Work(dialect, JdbcPoint.CHORE, Action.HOUSEKEEPING, connection, key));
    }
    Session.closeQuietly(connection);
  }

  /** Some drivers commit as they close, and a rollback could hang on a frozen network. */
  private static void endWithoutSocket(Work work) throws ReflectiveOperationException {
    try {
      if (work.dialect.cutsByAbort(work.session)) {
        work.connection.abort(Runnable::run);
        return;
      }
    } catch (SQLException | RuntimeException | AbstractMethodError unsupported) {
      // Then the rollback has to be risked.
    }
    Breakage.rollBack(work);
  }
}
