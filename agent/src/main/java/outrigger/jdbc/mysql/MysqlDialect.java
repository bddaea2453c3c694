package outrigger.jdbc.mysql;

import java.sql.Connection;
import java.sql.SQLException;
import outrigger.jdbc.Diagnosis;
import outrigger.jdbc.KnownDialect;
import outrigger.jdbc.Syntax;
import outrigger.jdbc.Trait;
import outrigger.jdbc.TransactionState;

/** What the drivers for MySQL and MariaDB have in common: the servers' errors and status flags. */
abstract class MysqlDialect extends KnownDialect {
  static final int AUTOCOMMIT = 2;

  private static final int IN_TRANSACTION = 1;

  MysqlDialect(Fields fields) {
    super(
        fields,
        Syntax.MYSQL,
        Trait.COMMITS_UNASKED,
        Trait.CANCEL_SPOILS_READS,
        Trait.UNDOES_CONFLICTS,
        Trait.HAS_NON_TRANSACTIONAL_TABLES);
  }

  /** The status flags of the server's last answer, or -1 if the connection is gone. */
  abstract long status(Connection connection) throws ReflectiveOperationException;

  /** The flags come at the end of a result, and the drivers guess at them after an error. */
  @Override
  protected final TransactionState transactionState(Connection connection, Object session)
      throws ReflectiveOperationException {
    long status = status(connection);
    if (status == -1 || isStreaming(connection, session)) {
      return TransactionState.UNKNOWN;
    }
    if (status == 0) {
      return TransactionState.UNCHANGED; // Connector/J also has that after a ping
    }
    return (status & (IN_TRANSACTION | AUTOCOMMIT)) == AUTOCOMMIT
        ? TransactionState.NONE
        : TransactionState.OPEN;
  }

  /**
   * By the server's codes: most errors share one state, for which MariaDB's driver throws a
   * connection exception.
   */
  @Override
  protected final Diagnosis diagnose(SQLException error) {
    switch (error.getErrorCode()) {
      case 1205: // lock wait timeout
      case 1213: // deadlock
        return Diagnosis.CONFLICT;
      case 1317: // interrupted
      case 1969: // MariaDB's max_statement_time
      case 3024: // MySQL's max_execution_time
        return Diagnosis.CANCELLED;
      case 1040: // too many connections
      case 1203: // too many of this user's
      case 1226: // past a limit of this user's
        return Diagnosis.REFUSED;
      case 1021: // disk full
      case 1037: // out of memory
      case 1038: // out of sort memory
      case 1041: // out of resources
      case 1114: // table full
      case 1135: // cannot make a thread
        return Diagnosis.SICK;
      case 1927: // connection killed
        return Diagnosis.DISCONNECTED;
      default:
        return byState(error);
    }
  }

  /** With a query timeout, Connector/J makes up an error of its own even if the statement ran. */
  @Override
  protected final boolean provesUndone(Throwable thrown) {
    return thrown instanceof SQLException && ((SQLException) thrown).getErrorCode() > 0;
  }

  private static Diagnosis byState(SQLException error) {
    String type = error.getClass().getName();
    if (type.endsWith(".MySQLStatementCancelledException")
        || type.endsWith(".MySQLTimeoutException")) {
      return Diagnosis.CANCELLED; // Connector/J's own, with no code
    }
    boolean fromServer =
        error.getErrorCode() > 0 && !String.valueOf(error.getSQLState()).startsWith("08");
    return fromServer ? Diagnosis.ANSWERED : Diagnosis.byStandard(error);
  }
}
