package outrigger.jdbc;

import java.sql.BatchUpdateException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Call;
import outrigger.support.Causes;

/**
 * The agent's own exceptions. Pools and frameworks act on their classes and states: state 08 evicts
 * a connection, and a transient exception invites the application to try again.
 */
public final class SqlErrors {
  static final String CANCELLED = "57014";

  private static final String UNKNOWN = "it is unknown whether it was applied";

  private SqlErrors() {}

  /** Whether it is the agent's, for a statement that ended and left its connection healthy. */
  public static boolean isCancellation(SQLException error) {
    return CANCELLED.equals(error.getSQLState()) && isOwn(error);
  }

  static boolean isCut(SQLException own) {
    return "08006".equals(own.getSQLState());
  }

  /** The agent's error among the causes of a driver's, which may have copied its message. */
  static @Nullable SQLException innermostIn(Throwable thrown) {
    SQLException own = null;
    for (Throwable cause : Causes.of(thrown)) {
      own = cause instanceof SQLException && isOwn(cause) ? (SQLException) cause : own;
    }
    return own;
  }

  private static boolean isOwn(Throwable error) {
    return String.valueOf(error.getMessage()).startsWith("outrigger: ");
  }

  public static SQLException notLent(String why) {
    return new SQLTransientConnectionException(
        why + "; the pool lent no connection, and nothing was sent", "08001");
  }

  static SQLException noConnection(String why) {
    return new SQLTransientConnectionException(why + "; no connection was made", "08001");
  }

  static SQLException notSent(Call call) {
    String message = call.explain() + "; the statement had not been sent";
    return call.cause().isTimeout()
        ? new SQLTimeoutException(message, CANCELLED)
        : new SQLTransientConnectionException(message, "53000");
  }

  static SQLException cancelled(String why) {
    return new SQLTimeoutException(
        why + "; the statement had been sent, and was cancelled", CANCELLED);
  }

  /** Its state is the general one, since frameworks take 57014 and class 40 for transient. */
  static SQLException cancelledInPart(String why, @Nullable Throwable fromDriver) {
    String message =
        why
            + "; the statement had been sent and was cancelled, but "
            + UNKNOWN
            + ", in whole or in part";
    if (!(fromDriver instanceof BatchUpdateException)) {
      return new SQLException(message, "HY000");
    }
    long[] counts = ((BatchUpdateException) fromDriver).getLargeUpdateCounts();
    return new BatchUpdateException(message, "HY000", 0, counts, null);
  }

  static SQLException cut(String why, boolean mayHaveCommitted) {
    String message = why + "; the statement had been sent and the connection was cut, so ";
    return mayHaveCommitted
        ? new SQLNonTransientConnectionException(message + UNKNOWN, "08006")
        : new SQLTimeoutException(message + "nothing was committed", "08006");
  }

  static SQLException fetchEnded(String why, boolean cut) {
    String message = why + "; a fetch of more rows had been sent, and ";
    return cut
        ? new SQLTimeoutException(message + "the connection was cut", "08006")
        : new SQLTimeoutException(message + "was cancelled", CANCELLED);
  }

  /** Of the class that JDBC assigns to the state. */
  static SQLException byState(String message, String state, int code) {
    switch (state.substring(0, 2)) {
      case "0A":
        return new SQLFeatureNotSupportedException(message, state, code);
      case "08":
        return new SQLNonTransientConnectionException(message, state, code);
      case "22":
        return new SQLDataException(message, state, code);
      case "23":
        return new SQLIntegrityConstraintViolationException(message, state, code);
      case "28":
        return new SQLInvalidAuthorizationSpecException(message, state, code);
      case "40":
        return new SQLTransactionRollbackException(message, state, code);
      case "42":
        return new SQLSyntaxErrorException(message, state, code);
      default:
        return new SQLException(message, state, code);
    }
  }

  /** For a batch of which no entry is known to have been run. */
  static SQLException ofBatch(SQLException error) {
    SQLException batch =
        new BatchUpdateException(
            error.getMessage(), error.getSQLState(), error.getErrorCode(), new int[0], error);
    batch.setNextException(error);
    return batch;
  }

  static XAException forBranch(int code, Throwable cause) {
    XAException error = new XAException(cause.getMessage());
    error.errorCode = code;
    error.initCause(cause);
    return error;
  }

  /** Not the transient error of a broken transaction, which would invite doing it all again. */
  static SQLException stillInDoubt(String why) {
    return new SQLNonTransientConnectionException(
        why + ", which cut this transaction's commit, so " + UNKNOWN + "; nothing more was sent",
        "08006");
  }

  static SQLException inBrokenTransaction(String why) {
    return new SQLTransactionRollbackException(
        why + ", which broke this transaction; nothing is sent until it is rolled back", "40000");
  }

  static SQLException autoCommitStillOff(String why) {
    return new SQLTransactionRollbackException(
        why
            + ", which broke the last transaction, so setAutoCommit(true) failed; this write was not sent,"
            + " and none is until setAutoCommit, commit or rollback is called",
        "40000");
  }

  static SQLException rolledBack(String why) {
    return new SQLTransactionRollbackException(
        why
            + ", which broke this transaction; the commit was not sent, and it has been rolled back",
        "40000");
  }
}
