package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What one operation asks of a connection. It is filled in again for each, to allocate nothing. */
final class Work {
  Action action = Action.STATEMENT;
  @Nullable Statement statement;

  /** As sampled before it ran: afterwards an error may have ended the transaction. */
  boolean inTransaction;

  private final Dialect dialect;
  private @Nullable Connection connection;
  private @Nullable Object session;
  private @Nullable String sql;
  private boolean batch;
  private boolean switchesAutoCommit;

  Work(Dialect dialect) {
    this.dialect = dialect;
  }

  void setConnection(Action newAction, Connection newConnection, Object newSession) {
    action = newAction;
    connection = newConnection;
    session = newSession;
  }

  void setStatement(Statement newStatement, @Nullable String newSql, boolean isBatch) {
    statement = newStatement;
    sql = newSql;
    batch = isBatch;
  }

  void setSwitchesAutoCommit() {
    switchesAutoCommit = true;
  }

  boolean switchesAutoCommit() {
    return switchesAutoCommit;
  }

  boolean isBatch() {
    return batch;
  }

  boolean isOnClosedConnection() throws SQLException {
    return dialect.isClosed(connection());
  }

  /** A driver empties a batch however it ends. Left full, it would be sent along with the next. */
  void discardBatch() {
    try {
      if (batch) {
        requireNonNull(statement).clearBatch();
      }
    } catch (SQLException closed) {
      // Then it cannot be sent again either.
    }
  }

  boolean mayWrite() {
    return action == Action.STATEMENT && (batch || sql == null || !Sql.isOneSelect(sql));
  }

  /** The session is the key of a weak map, so nothing may hold it between operations. */
  void clear() {
    connection = null;
    session = null;
    statement = null;
    sql = null;
    batch = false;
    switchesAutoCommit = false;
  }

  Object session() {
    return requireNonNull(session);
  }

  void sampleTransaction() throws ReflectiveOperationException {
    inTransaction = dialect.hasOpenTransaction(session()) || !isAutoCommit();
  }

  boolean leftTransactionOpen() throws ReflectiveOperationException {
    return dialect.hasOpenTransaction(session());
  }

  boolean isUnconfirmed() throws ReflectiveOperationException, SQLException {
    return dialect.isUnconfirmed(connection(), statement);
  }

  void rollBackInstead() throws ReflectiveOperationException, SQLException {
    if (!isAutoCommit()) {
      connection().rollback();
      return;
    }
    try (Statement rollback = connection().createStatement()) {
      rollback.execute("ROLLBACK"); // SQL began the transaction, and the driver knows of none
    }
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
    return action == Action.SAVEPOINT || hasAmongSeveral(Action.SAVEPOINT);
  }

  /** Whether some of it may have been committed although the database confirmed the cancel. */
  boolean mayCommitInPart() {
    if (inTransaction) {
      // What follows a rollback may run in autocommit.
      return hasAmongSeveral(Action.COMMIT)
          || hasAmongSeveral(Action.ROLLBACK)
          || (sql != null && dialect.commitsBeforeDefinitions() && Sql.isDefinition(sql));
    }
    return batch
        || statement instanceof CallableStatement
        || (sql != null && (Sql.isSeveral(sql) || Sql.isProcedure(sql)));
  }

  /** Whether some of it may have been committed, given that its reply was lost. */
  boolean mayCommit() {
    if (action != Action.STATEMENT) {
      return action == Action.COMMIT;
    }
    return mayCommitInPart() || (!inTransaction && (sql == null || !Sql.isPlainRead(sql)));
  }

  private boolean hasAmongSeveral(Action wanted) {
    return sql != null && Sql.isSeveral(sql) && Sql.contains(sql, wanted);
  }

  private boolean isAutoCommit() throws ReflectiveOperationException {
    return dialect.isAutoCommit(connection(), session());
  }

  private Connection connection() {
    return requireNonNull(connection);
  }
}
