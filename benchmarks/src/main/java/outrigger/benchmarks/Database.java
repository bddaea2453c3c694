package outrigger.benchmarks;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import servers.LocalMysql;
import servers.LocalPostgres;
import servers.LocalServer;

/** The drivers that are measured. A server's port comes from the property of its name. */
public enum Database {
  H2("jdbc:h2:mem:benchmark", "system_range(1, %d) t(x)"),
  SQLITE(
      "jdbc:sqlite::memory:",
      "(with recursive c(x) as (select 1 union all select x + 1 from c where x < %d) select x from c)"),
  /** It has no hooks of its own. */
  HSQLDB("jdbc:hsqldb:mem:benchmark", "unnest(sequence_array(1, %d, 1)) t(x)"),
  POSTGRES(
      onServer("postgresql", "postgres")
          + "sslmode=disable&socketFactory="
          + ReplaySocket.Factory.class.getName(),
      "generate_series(1, %d) x"),
  CONNECTOR_J(
      onServer("mysql", "mariadb")
          + "useSSL=false&socketFactory="
          + ReplaySocket.MysqlFactory.class.getName(),
      "(select seq x from seq_1_to_%d) t"),
  MARIADB(
      onServer("mariadb", "mariadb") + "socketFactory=" + ReplaySocket.Factory.class.getName(),
      "(select seq x from seq_1_to_%d) t");

  /** Enough for a driver to have settled on how it sends a statement. */
  private static final int RUNS_BEFORE_RECORDING = 6;

  private static final List<String> SERVER_FLAGS = new ArrayList<>();

  final String url;
  private final String numbers;

  Database(String url, String numbers) {
    this.url = url;
    this.numbers = numbers;
  }

  static void startServers() throws IOException, InterruptedException {
    if (SERVER_FLAGS.isEmpty()) {
      SERVER_FLAGS.add("-Dpostgres=" + new LocalPostgres().start());
      SERVER_FLAGS.add("-Dmariadb=" + LocalMysql.mariaDb().start());
    }
  }

  /** The JVM flags that lead to the servers, once they have been started. */
  static List<String> serverFlags() {
    return List.copyOf(SERVER_FLAGS);
  }

  /** Makes the table {@code item} with the ids from 1 on. */
  Connection connectAndFill(int rows) throws SQLException {
    Connection connection = DriverManager.getConnection(url);
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "create "
              + (hasServer() ? "temporary " : "")
              + "table item (id int primary key, price int)");
      statement.execute("insert into item select x, x from " + numbers.formatted(rows));
    }
    return connection;
  }

  /** From now on the driver gets the server's answers to that work from memory. */
  void leaveNetwork(Callable<?> work) throws Exception {
    if (hasServer()) {
      for (int i = 0; i < RUNS_BEFORE_RECORDING; i++) {
        work.call();
      }
      ReplaySocket.loop(work);
    }
  }

  private boolean hasServer() {
    return url.contains("//");
  }

  private static String onServer(String scheme, String server) {
    return "jdbc:%s://127.0.0.1:%s/bank?user=app&password=%s&"
        .formatted(scheme, System.getProperty(server), LocalServer.PASSWORD);
  }
}
