package outrigger.jdbc.sqlite;

import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcLibrary;
import outrigger.jdbc.JdbcPoint;

/** Xerial's SQLite driver. */
public final class SqliteHooks extends JdbcLibrary {
  public SqliteHooks() {
    super("SQLite JDBC");
    String prefix = "org.sqlite.";
    connections(
        prefix + "SQLiteConnection",
        prefix + "core.CoreConnection",
        prefix + "jdbc3.JDBC3Connection",
        prefix + "jdbc4.JDBC4Connection");
    statements(
        prefix + "jdbc3.JDBC3Statement",
        prefix + "jdbc3.JDBC3PreparedStatement",
        prefix + "core.CorePreparedStatement");
    around(
        prefix + "JDBC",
        JdbcPoint.CONNECT,
        "createConnection(Ljava/lang/String;"); // data sources too
  }

  @Override
  protected Dialect newDialect() {
    return new SqliteDialect();
  }
}
