package outrigger.jdbc.postgres;

import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcLibrary;
import outrigger.jdbc.JdbcPoint;

/** pgjdbc. Its data sources connect through the driver. */
public final class PostgresHooks extends JdbcLibrary {
  public PostgresHooks() {
    super("PostgreSQL JDBC");
    String prefix = "org.postgresql.jdbc.Pg";
    connection(prefix + "Connection");
    around(prefix + "Connection", JdbcPoint.CLOSE, "abort(Ljava/util/concurrent/Executor;)");
    around(
        prefix + "Connection",
        JdbcPoint.OWN_SQL,
        "execSQLUpdate(Ljava/lang/String;)",
        "execSQLQuery(Ljava/lang/String;");
    statements(prefix + "Statement", prefix + "PreparedStatement", prefix + "CallableStatement");
    around("org.postgresql.core.QueryExecutorBase", JdbcPoint.CANCEL, "sendQueryCancel()");
    driver("org.postgresql.Driver");
    around("org.postgresql.Driver", JdbcPoint.LOGIN_TIMEOUT, "timeout(Ljava/util/Properties;)J");
  }

  @Override
  protected Dialect newDialect() {
    return new PostgresDialect();
  }
}
