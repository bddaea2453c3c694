package outrigger.jdbc;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Call;

/**
 * The agent's own exceptions. Pools and frameworks act on their classes and states: state 08 evicts
 * a connection, and a transient exception invites the application to try again.
 */
final class SqlErrors {
  private static final String UNKNOWN = "it is unknown whether it was applied";

  private SqlErrors() {}

  static SQLException noConnection(String why) {
    return new SQLTransientConnectionException(why + "; no connection was made", "08001");
  }

  static SQLException notSent(Call call) {
    String message = call.explain() + "; the statement had not been sent";
    return call.cause().isTimeout()
        ? new SQLTimeoutException(message, SqlOutcomes.CANCELLED)
        : new SQLTransientConnectionException(message, "53000");
  }

  static SQLException cancelled(String why) {
    return new SQLTimeoutException(
        why + "; the statement had been sent, and was cancelled", SqlOutcomes.CANCELLED);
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
