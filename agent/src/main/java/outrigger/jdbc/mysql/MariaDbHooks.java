package outrigger.jdbc.mysql;

import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcLibrary;
import outrigger.jdbc.JdbcPoint;

/**
 * MariaDB Connector/J. Its data sources do not go through {@code Driver.connect(url, properties)}.
 */
public final class MariaDbHooks extends JdbcLibrary {
  private static final String PREFIX = "org.mariadb.jdbc.";

  public MariaDbHooks() {
    super("MariaDB Connector/J");
    driver(PREFIX + "Driver");
    driver(PREFIX + "NonRegisteringDriver");

    // From 3 on.
    String byConfiguration = "connect(Lorg/mariadb/jdbc/Configuration;)";
    around(PREFIX + "Driver", JdbcPoint.CONNECT, byConfiguration);
    around(PREFIX + "NonRegisteringDriver", JdbcPoint.CONNECT, byConfiguration);
    connection("Connection");
    around(PREFIX + "Connection", JdbcPoint.CANCEL, "cancelCurrentQuery()");
    statementsNamed(
        "Statement", "BasePreparedStatement", "ClientPreparedStatement", "ServerPreparedStatement");
    streamedResults(PREFIX + "client.result.StreamingResult", PREFIX + "client.result.Result");
    xaResources(PREFIX + "MariaDbPoolConnection$MariaDbXAResource");

    // 2.7.
    around(PREFIX + "MariaDbConnection", JdbcPoint.CONNECT, "newConnection(");
    onFailure(PREFIX + "MariaDbDataSource", JdbcPoint.FAILED, "getConnection(");
    connection("MariaDbConnection");
    around(
        PREFIX + "internal.protocol.AbstractQueryProtocol",
        JdbcPoint.CANCEL,
        "cancelCurrentQuery()");
    statementsNamed(
        "MariaDbStatement",
        "BasePrepareStatement",
        "ClientSidePreparedStatement",
        "ServerSidePreparedStatement",
        "MariaDbFunctionStatement",
        "MariaDbProcedureStatement");
    streamedResults(PREFIX + "internal.com.read.resultset.SelectResultSet");
    xaResources(PREFIX + "MariaXaResource");
  }

  @Override
  protected Dialect newDialect() {
    return new MariaDbDialect();
  }

  private void connection(String name) {
    connections(PREFIX + name);
    around(PREFIX + name, JdbcPoint.PREPARE, "prepareStatement(");
    around(PREFIX + name, JdbcPoint.CHORE, "prepareCall(");
  }

  private void statementsNamed(String... names) {
    for (String name : names) {
      statements(PREFIX + name);
      onFailure(PREFIX + name, JdbcPoint.FAILED, "getMoreResults(");
      parameters(PREFIX + name);
    }
  }
}
