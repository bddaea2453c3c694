package outrigger.jdbc;

import java.net.ConnectException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.support.Causes;

/** What a driver's error says about the database. */
final class SqlOutcomes {
  static final String CANCELLED = "57014";

  /** A cancel that was not the agent's, a deadlock, a serialization failure and lock timeouts. */
  private static final List<String> EXCUSED =
      Arrays.asList(CANCELLED, "40001", "40P01", "55P03", "HYT00");

  private static final String CLOSED_BY_APPLICATION = "08003";

  private SqlOutcomes() {}

  static Outcome of(@Nullable Throwable thrown) {
    if (thrown == null) {
      return Outcome.SUCCESS;
    }
    String state = stateOf(thrown);
    if (!(thrown instanceof SQLException) || state.equals(CLOSED_BY_APPLICATION)) {
      return Outcome.CANCELLED;
    }
    if (EXCUSED.contains(state)) {
      return Outcome.EXCUSED_FAILURE;
    }
    // Connection errors, exhausted resources, a shutdown and system errors.
    boolean sick =
        state.startsWith("08")
            || state.startsWith("53")
            || state.startsWith("57P")
            || state.startsWith("58")
            || thrown instanceof SQLNonTransientConnectionException
            || thrown instanceof SQLTransientConnectionException
            || thrown instanceof SQLRecoverableException;
    return sick ? Outcome.FAILURE : Outcome.SUCCESS;
  }

  /** Whether a connect was turned away: nobody listens, too many connections, or not up yet. */
  static boolean isRefusedConnect(Throwable thrown) {
    for (Throwable cause : Causes.of(thrown)) {
      String state = stateOf(cause);
      if (cause instanceof ConnectException || state.equals("53300") || state.equals("57P03")) {
        return true;
      }
    }
    return false;
  }

  /** Whether a statement, or any entry of a batch, ended by being cancelled. */
  static boolean isCancellation(@Nullable Throwable thrown) {
    SQLException error = thrown instanceof SQLException ? (SQLException) thrown : null;
    while (error != null && !stateOf(error).equals(CANCELLED)) {
      error = error.getNextException();
    }
    return error != null;
  }

  private static String stateOf(Throwable thrown) {
    String state = thrown instanceof SQLException ? ((SQLException) thrown).getSQLState() : null;
    return state == null ? "" : state;
  }
}
