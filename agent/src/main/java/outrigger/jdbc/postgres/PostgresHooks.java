package outrigger.jdbc.postgres;

import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcLibrary;
import outrigger.jdbc.JdbcPoint;

/** pgjdbc. Its data sources connect through the driver. */
public final class PostgresHooks extends JdbcLibrary {
  public PostgresHooks() {
    super("PostgreSQL JDBC");
    driver("org.postgresql.Driver");
    String prefix = "org.postgresql.jdbc.Pg";
    connections(prefix + "Connection");
    around(
        prefix + "Connection",
        JdbcPoint.CHORE,
        "execSQLUpdate(Ljava/lang/String;)",
        "execSQLQuery(Ljava/lang/String;");
    statements(prefix + "Statement", prefix + "PreparedStatement", prefix + "CallableStatement");
    parameters(prefix + "Statement", prefix + "PreparedStatement");
    around("org.postgresql.core.v3.QueryExecutorImpl", JdbcPoint.FETCH, "fetch(");
    around("org.postgresql.core.QueryExecutorBase", JdbcPoint.CANCEL, "sendQueryCancel()");
    xaResources("org.postgresql.xa.PGXAConnection");

    // Up to 9.4.1209, and with a class for each version of JDBC up to 9.4-1206.
    around("org.postgresql.core.v3.ProtocolConnectionImpl", JdbcPoint.CANCEL, "sendQueryCancel()");
    for (String version : new String[] {"2", "3", "3g", "4", "42"}) {
      String old = "org.postgresql.jdbc" + version + ".AbstractJdbc" + version;
      connections(old + "Connection");
      statements(old + "Statement");
      parameters(old + "Statement");
    }
  }

  @Override
  protected Dialect newDialect() {
    return new PostgresDialect();
  }
}
