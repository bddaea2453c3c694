package outrigger.jdbc;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import outrigger.engine.Outcome;
import outrigger.support.Causes;

/** What a driver's error says about the database. */
public enum Diagnosis {
  /** It found fault with the request, as with a constraint or the syntax. */
  ANSWERED(Outcome.SUCCESS),
  /** A deadlock, a lock timeout or a serialization failure: the statement was not applied. */
  CONFLICT(Outcome.EXCUSED_FAILURE),
  /** The statement was stopped, by the agent, the database or a timeout of the application's. */
  CANCELLED(Outcome.EXCUSED_FAILURE),
  /** A connect was turned away: nobody listens, too many connections, or not up yet. */
  REFUSED(Outcome.FAILURE),
  DISCONNECTED(Outcome.FAILURE),
  /** It is out of some resource, or has a system error. */
  SICK(Outcome.FAILURE),
  /** The application misused the driver, and the database saw nothing. */
  MISUSE(Outcome.CANCELLED);

  private static final int MAX_CHAINED = 1000;

  final Outcome outcome;

  Diagnosis(Outcome outcome) {
    this.outcome = outcome;
  }

  /** What the standard's states, those of PostgreSQL and H2, and JDBC's classes tell. */
  public static Diagnosis byStandard(SQLException error) {
    String state = error.getSQLState() == null ? "" : error.getSQLState();
    switch (state) {
      case SqlErrors.CANCELLED:
      case "HY008":
        return CANCELLED;
      case "40001":
      case "40P01":
      case "55P03":
      case "HYT00":
        return CONFLICT;
      case "53300":
      case "57P03":
        return REFUSED;
      case "08003":
        return MISUSE;
      default:
        return byClassOfState(state, error);
    }
  }

  private static Diagnosis byClassOfState(String state, SQLException error) {
    if (state.startsWith("53") || state.startsWith("58")) {
      return SICK;
    }
    boolean disconnected =
        state.startsWith("08")
            || state.startsWith("57P")
            || error instanceof SQLNonTransientConnectionException
            || error instanceof SQLTransientConnectionException
            || error instanceof SQLRecoverableException;
    if (disconnected) {
      return DISCONNECTED;
    }
    boolean stopped =
        error instanceof SQLTimeoutException || error instanceof SQLTransactionRollbackException;
    return stopped ? CANCELLED : ANSWERED;
  }

  /** The network's own word counts first, since drivers wrap it in many ways or not at all. */
  static Diagnosis of(Throwable thrown, Dialect dialect) {
    List<Throwable> causes = Causes.of(thrown);
    for (Throwable cause : causes) {
      if (cause instanceof ConnectException) {
        return REFUSED;
      }
      if (cause instanceof SocketException || cause instanceof SocketTimeoutException) {
        return DISCONNECTED;
      }
    }
    if (!(thrown instanceof SQLException)) {
      return causes.stream().anyMatch(IOException.class::isInstance) ? DISCONNECTED : MISUSE;
    }
    Diagnosis first = dialect.diagnose((SQLException) thrown);
    for (Throwable cause : causes) {
      if (first == DISCONNECTED
          && cause instanceof SQLException
          && dialect.diagnose((SQLException) cause) == REFUSED) {
        return REFUSED;
      }
    }
    return first == ANSWERED ? ofEntries((SQLException) thrown, dialect) : first;
  }

  /** A batch's own exception may say nothing, and chain those of its entries. */
  private static Diagnosis ofEntries(SQLException batch, Dialect dialect) {
    SQLException entry = batch instanceof BatchUpdateException ? batch.getNextException() : null;
    for (int i = 0; entry != null && i < MAX_CHAINED; i++, entry = entry.getNextException()) {
      Diagnosis diagnosis = dialect.diagnose(entry);
      if (diagnosis != ANSWERED) {
        return diagnosis;
      }
    }
    return ANSWERED;
  }
}
