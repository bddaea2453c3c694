package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What one operation asks of a connection. It is filled in again for each, to allocate nothing. */
final class Work {
  Action action = Action.STATEMENT;
  @Nullable Connection connection;
  @Nullable Object session;
  @Nullable Statement statement;
  @Nullable String sql;
  boolean batch;

  /** Sampled before it runs: afterwards an error may have ended the transaction. */
  boolean inTransaction;

  Connection connection() {
    return requireNonNull(connection);
  }

  Object session() {
    return requireNonNull(session);
  }

  /** The session is the key of a weak map, so nothing may hold it between operations. */
  void clear() {
    connection = null;
    session = null;
    statement = null;
    sql = null;
    batch = false;
  }

  /** Whether the application takes itself to be in a transaction after this. */
  boolean belongsToTransaction() {
    return inTransaction || (sql != null && Sql.lastBoundary(sql) == Action.BEGIN);
  }

  boolean endsTransaction() {
    return action.endsTransaction()
        || (sql != null && Sql.isSeveral(sql) && Sql.lastBoundary(sql).endsTransaction());
  }

  boolean setsSavepoint() {
    return action == Action.SAVEPOINT
        || (sql != null && Sql.isSeveral(sql) && Sql.contains(sql, Action.SAVEPOINT));
  }

  /** Whether some of it may have been committed although the database confirmed the cancel. */
  boolean mayCommitInPart() {
    boolean several = sql != null && Sql.isSeveral(sql);
    if (inTransaction) {
      return several && Sql.contains(requireNonNull(sql), Action.COMMIT);
    }
    return batch
        || several
        || statement instanceof CallableStatement
        || (sql != null && Sql.isProcedure(sql));
  }

  /** Whether some of it may have been committed, given that its reply was lost. */
  boolean mayCommit() {
    if (action != Action.STATEMENT) {
      return action == Action.COMMIT;
    }
    return mayCommitInPart() || (!inTransaction && (sql == null || !Sql.isPlainRead(sql)));
  }
}
