package outrigger.jdbc.mysql;

import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcLibrary;
import outrigger.jdbc.JdbcPoint;

/** MySQL Connector/J. Its data sources connect through the driver. */
public final class ConnectorJHooks extends JdbcLibrary {
  private final boolean legacy;

  private ConnectorJHooks(boolean legacy, String prefix, String prepared) {
    super("MySQL Connector/J");
    this.legacy = legacy;
    String connection = prefix + "ConnectionImpl";
    connections(connection);
    around(connection, JdbcPoint.PREPARE, "prepareCall("); // it looks the procedure up
    around(connection, JdbcPoint.CONNECT, "createNewIO(Z)"); // as when it fails over
    driver(prefix + "NonRegisteringDriver");
    around(prefix + "StatementImpl", JdbcPoint.CANCEL, "cancel()"); // first, so that it wins
    statements(prefix + "StatementImpl", prepared, prefix + "CallableStatement");
    parameters(prepared, prefix + "ServerPreparedStatement");
    around(
        prefix + "ServerPreparedStatement", JdbcPoint.CHORE, "serverPrepare(Ljava/lang/String;)");
    around(prefix + "StatementImpl", JdbcPoint.BATCH_ENTRY, "executeUpdateInternal(");
    around(prepared, JdbcPoint.BATCH_ENTRY, "executeUpdateInternal(");
    onFailure(prefix + "StatementImpl", JdbcPoint.FAILED, "getMoreResults(");
  }

  /** From 8 on. */
  public static ConnectorJHooks current() {
    String prefix = "com.mysql.cj.jdbc.";
    ConnectorJHooks hooks = new ConnectorJHooks(false, prefix, prefix + "ClientPreparedStatement");
    hooks.around("com.mysql.cj.CancelQueryTaskImpl$1", JdbcPoint.CANCEL, "run()");
    hooks.around(
        "com.mysql.cj.protocol.a.result.ResultsetRowsCursor", JdbcPoint.FETCH, "fetchMoreRows()");
    hooks.streamedResults(prefix + "result.ResultSetImpl");
    hooks.xaResources(prefix + "MysqlXAConnection");
    return hooks;
  }

  /** 5.1. */
  public static ConnectorJHooks legacy() {
    String prefix = "com.mysql.jdbc.";
    ConnectorJHooks hooks = new ConnectorJHooks(true, prefix, prefix + "PreparedStatement");
    hooks.connections(prefix + "JDBC4Connection");
    hooks.parameters(
        prefix + "JDBC4PreparedStatement",
        prefix + "JDBC42PreparedStatement",
        prefix + "JDBC4ServerPreparedStatement",
        prefix + "JDBC42ServerPreparedStatement");
    hooks.around(prefix + "StatementImpl$CancelTask$1", JdbcPoint.CANCEL, "run()");
    hooks.around(prefix + "RowDataCursor", JdbcPoint.FETCH, "fetchMoreRows()");
    hooks.streamedResults(prefix + "ResultSetImpl");
    hooks.xaResources(prefix + "jdbc2.optional.MysqlXAConnection");
    return hooks;
  }

  @Override
  protected Dialect newDialect() {
    return new ConnectorJDialect(legacy);
  }
}
