package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one operation asks of a connection. It is filled in again for each, to allocate nothing. */
final class Work {
  final Dialect dialect;

  Action action = Action.STATEMENT;
  @Nullable Statement statement;

  /** The woven method that asked for it. */
  JdbcPoint point = JdbcPoint.CHORE;

  /** The pool whose own work it is. */
  @Nullable PoolScope pool;

  /** As sampled before it ran: afterwards an error may have ended the transaction. */
  boolean inTransaction;

  /** Also true in a transaction that the database may have ended unseen. */
  boolean mayAutoCommit;

  private @Nullable Connection connection;
  private @Nullable Object session;
  private @Nullable String sql;
  private @Nullable List<String> entries;

  Work(Dialect dialect) {
    this.dialect = dialect;
  }

  void setConnection(Action newAction, Connection newConnection, Object newSession) {
    action = newAction;
    connection = newConnection;
    session = newSession;
  }

  void setSql(@Nullable String newSql, @Nullable List<String> ofPlainBatch) {
    sql = newSql;
    entries = ofPlainBatch;
  }

  /** The session is the key of a weak map, so nothing may hold it between operations. */
  void clear() {
    connection = null;
    session = null;
    statement = null;
    sql = null;
    entries = null;
    pool = null;
  }

  Connection connection() {
    return requireNonNull(connection);
  }

  Object session() {
    return requireNonNull(session);
  }

  /** Its SQL, as far as that is known. */
  List<String> texts() {
    if (entries != null) {
      return entries;
    }
    return sql == null ? Collections.emptyList() : Collections.singletonList(sql);
  }

  @Nullable String sql() {
    return sql;
  }

  boolean isBatch() {
    return point == JdbcPoint.EXECUTE_BATCH;
  }

  boolean isCancellable() {
    if (action == Action.COMMIT) {
      return dialect.has(Trait.CANCELS_COMMITS);
    }
    return !action.isExempt() || (action == Action.HOUSEKEEPING && statement != null);
  }

  boolean isAutoCommit() throws ReflectiveOperationException {
    return dialect.isAutoCommit(connection(), session());
  }

  TransactionState transactionState() throws ReflectiveOperationException {
    return dialect.transactionState(connection(), session());
  }

  @Nullable Socket socket() throws ReflectiveOperationException {
    return dialect.socketOf(connection(), session());
  }

  /** A driver empties a batch however it ends. Left full, it would be sent along with the next. */
  void discardBatch() throws ReflectiveOperationException {
    try {
      if (isBatch()) {
        dialect.clearBatch(requireNonNull(statement));
      }
    } catch (SQLException closed) {
      // Then it cannot be sent again either.
    }
  }

  /** Rolls back in its place, as an operation of its own. */
  void rollBack() throws ReflectiveOperationException, SQLException {
    if (!isAutoCommit()) {
      connection().rollback();
      return;
    }
    try (Statement rollback = connection().createStatement()) {
      rollback.execute("ROLLBACK"); // SQL began the transaction, and the driver knows of none
    }
  }

  /** Whether its last word on transactions is to begin one. */
  boolean beginsTransaction() {
    return action == Action.BEGIN
        || (isSeveral() && dialect.sql.lastBoundary(requireNonNull(sql)) == Action.BEGIN);
  }

  boolean endsTransaction() {
    return action.endsTransaction()
        || (isSeveral() && dialect.sql.lastBoundary(requireNonNull(sql)).endsTransaction());
  }

  boolean setsSavepoint() {
    return action == Action.SAVEPOINT || hasAmongSeveral(Action.SAVEPOINT);
  }

  boolean hasAmongSeveral(Action wanted) {
    return isSeveral() && dialect.sql.contains(requireNonNull(sql), wanted);
  }

  boolean isSeveral() {
    return action == Action.STATEMENT && sql != null && dialect.sql.isSeveral(sql);
  }
}
