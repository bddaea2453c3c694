package outrigger.jdbc.h2;

import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcLibrary;
import outrigger.jdbc.JdbcPoint;

/** H2, embedded or over TCP. Its data source does not go through the driver. */
public final class H2Hooks extends JdbcLibrary {
  public H2Hooks() {
    super("H2");
    String prefix = "org.h2.jdbc.Jdbc";
    connections(prefix + "Connection");
    statements(prefix + "Statement", prefix + "PreparedStatement", prefix + "CallableStatement");
    around(prefix + "Statement", JdbcPoint.BATCH_ENTRY, "executeUpdateInternal(");
    around(prefix + "PreparedStatement", JdbcPoint.BATCH_ENTRY, "executeUpdateInternal(");
    // From 2.3 on, the entries of a prepared batch run in here.
    around("org.h2.command.Command", JdbcPoint.BATCH_ENTRY, "executeUpdate(Ljava/lang/Object;Z)");
    around("org.h2.engine.SessionRemote", JdbcPoint.CHORE, "prepareCommand(");
    driver("org.h2.Driver");
    dataSource("org.h2.jdbcx.JdbcDataSource");
    around("org.h2.result.ResultRemote", JdbcPoint.FETCH, "fetchAdditionalRows()");
    xaResources("org.h2.jdbcx.JdbcXAConnection");
  }

  @Override
  protected Dialect newDialect() {
    return new H2Dialect();
  }
}
