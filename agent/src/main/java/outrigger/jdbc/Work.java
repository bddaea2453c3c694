package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import java.net.Socket;
import java.net.SocketException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.engine.Destination;

/** What one operation asks of a connection. */
final class Work {
  final Dialect dialect;

  /** The woven method that asked for it. */
  final JdbcPoint point;

  final Connection connection;

  /** The driver's object, not the agent's {@link Session}. */
  final Object session;

  final Thread thread = Thread.currentThread();

  Action action;
  @Nullable Statement statement;
  @Nullable String sql;

  /** Those of a plain statement's batch. */
  @Nullable List<String> entries;

  /** The pool whose own work it is. */
  @Nullable PoolScope pool;

  /** As sampled before it ran: afterwards an error may have ended the transaction. */
  boolean inTransaction;

  /** Also true in a transaction that the database may have ended unseen. */
  boolean mayAutoCommit;

  /** Null while the agent is off, when it only keeps track of the transaction. */
  @Nullable Policies policies;

  /** The destination that has claimed it by its SQL. */
  @Nullable Destination bySql;

  Work(Dialect dialect, JdbcPoint point, Action action, Connection connection, Object session) {
    this.dialect = dialect;
    this.point = point;
    this.action = action;
    this.connection = connection;
    this.session = session;
  }

  /** Its SQL, as far as that is known. */
  List<String> texts() {
    if (entries != null) {
      return entries;
    }
    return sql == null ? Collections.emptyList() : Collections.singletonList(sql);
  }

  /** Its kind, with nothing of its SQL. */
  String describe() {
    return isBatch() ? "batch" : action.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** True also where that cannot be told, or no network could hang. */
  boolean hasOwnTimeout() throws ReflectiveOperationException {
    try {
      Socket socket = socket();
      return statement == null
          || action != Action.STATEMENT
          || socket == null
          || socket.getSoTimeout() > 0
          || dialect.hasQueryTimeout(connection, statement);
    } catch (SocketException | SQLException | RuntimeException | AbstractMethodError untold) {
      return true;
    }
  }

  boolean isBatch() {
    return point == JdbcPoint.EXECUTE_BATCH;
  }

  boolean isCancellable() {
    if (action == Action.COMMIT) {
      return dialect.has(Trait.CANCELS_COMMITS);
    }
    if (isBatch() && dialect.pipelinesBatches() && hasAmongSeveral(Action.COMMIT)) {
      return false; // the server would skip the cancelled entry and go on to commit the rest
    }
    return !action.isExempt() || (action == Action.HOUSEKEEPING && statement != null);
  }

  boolean isAutoCommit() throws ReflectiveOperationException {
    return dialect.isAutoCommit(connection, session);
  }

  TransactionState transactionState() throws ReflectiveOperationException {
    return dialect.transactionState(connection, session);
  }

  @Nullable Socket socket() throws ReflectiveOperationException {
    return dialect.socketOf(connection, session);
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

  /** Takes what its statement has returned, which the application will not get. */
  void closeResult(Object returned) {
    if (statement == null) {
      return;
    }
    try {
      ResultSet rows =
          returned instanceof ResultSet ? (ResultSet) returned : statement.getResultSet();
      if (rows != null) {
        rows.close();
      }
    } catch (SQLException ignored) {
      // Closing the statement closes it too.
    }
  }

  /** Rolls back in its place, as an operation of its own. */
  void rollBack() throws ReflectiveOperationException, SQLException {
    if (!isAutoCommit()) {
      connection.rollback();
      return;
    }
    try (Statement rollback = connection.createStatement()) {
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

  boolean commitsTransaction() {
    return inTransaction && (action == Action.COMMIT || point.finishesBranch());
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
