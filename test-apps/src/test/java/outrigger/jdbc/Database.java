package outrigger.jdbc;

import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import java.util.stream.Stream;
import org.h2.tools.Server;
import outrigger.kit.Versions;

/** Every driver and server that the JDBC contract applies to. */
enum Database {
  POSTGRES(null, "org.postgresql.Driver"),
  POSTGRES_42_2("pgjdbc-42.2", "org.postgresql.Driver"),
  H2(null, "org.h2.Driver"),
  H2_1_4("h2-1.4", "org.h2.Driver"),
  H2_2_5("h2-2.5", "org.h2.Driver"),
  H2_OVER_TCP(null, "org.h2.Driver");

  private static Server h2Server;

  private final String version;
  private final String driverClass;

  Database(String version, String driverClass) {
    this.version = version;
    this.driverClass = driverClass;
  }

  /** Those that run on this Java. */
  static Stream<Database> all() {
    return Stream.of(values()).filter(database -> database != H2_2_5 || Versions.java() >= 11);
  }

  static Stream<Database> networked() {
    return all().filter(database -> database.isPostgres() || database == H2_OVER_TCP);
  }

  boolean isPostgres() {
    return name().startsWith("POSTGRES");
  }

  InetSocketAddress address() throws Exception {
    return isPostgres()
        ? Postgres.address()
        : InetSocketAddress.createUnresolved("127.0.0.1", h2Port());
  }

  String url() throws Exception {
    if (isPostgres() || this == H2_OVER_TCP) {
      return url(address().getHostString(), address().getPort());
    }
    return "jdbc:h2:mem:" + name() + ";DB_CLOSE_DELAY=-1";
  }

  /** H2's client would reconnect after a cut and run the statement again, if the agent let it. */
  String url(String host, int port) {
    return isPostgres()
        ? "jdbc:postgresql://"
            + host
            + ":"
            + port
            + "/postgres?sslmode=disable&password="
            + Postgres.PASSWORD
        : "jdbc:h2:tcp://"
            + host
            + ":"
            + port
            + "/mem:remote;DB_CLOSE_DELAY=-1;AUTO_RECONNECT=TRUE";
  }

  Connection connect(String url) throws Exception {
    String root = driverClass.replace("Driver", "");
    ClassLoader loader =
        version == null ? getClass().getClassLoader() : Versions.loader(version, root);
    Properties login = new Properties();
    login.setProperty("user", "app");
    return ((Driver) loader.loadClass(driverClass).getConstructor().newInstance())
        .connect(url, login);
  }

  /** An expression that is 0, and takes minutes unless it is cancelled. */
  String slowZero() {
    return isPostgres()
        ? "(select count(*) - 1 from pg_sleep(120))"
        : "(select count(*) from system_range(1, 100000000000) where rand() < 0)";
  }

  private static synchronized int h2Port() throws SQLException {
    if (h2Server == null) {
      h2Server = Server.createTcpServer("-tcpPort", "0", "-tcpDaemon", "-ifNotExists").start();
    }
    return h2Server.getPort();
  }
}
