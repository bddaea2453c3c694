package outrigger.jdbc;

import java.io.File;
import java.sql.Connection;
import java.sql.Driver;
import java.util.Properties;
import java.util.stream.Stream;
import javax.sql.XADataSource;
import outrigger.kit.Setters;
import outrigger.kit.Versions;
import servers.LocalServer;

/** Every driver and server that the JDBC contract applies to. */
enum Database {
  POSTGRES(Family.POSTGRES, Host.POSTGRES, null, 8),
  POSTGRES_42_2(Family.POSTGRES, Host.POSTGRES, "pgjdbc-42.2", 8),
  POSTGRES_9_4_1212(Family.POSTGRES, Host.POSTGRES, "pgjdbc-9.4.1212", 8),
  POSTGRES_9_4_1208(Family.POSTGRES, Host.POSTGRES, "pgjdbc-9.4.1208", 8),
  POSTGRES_9_4_1201(Family.POSTGRES, Host.POSTGRES, "pgjdbc-9.4-1201", 8),
  CONNECTOR_J(Family.CONNECTOR_J, Host.MYSQL, null, 8),
  CONNECTOR_J_8_0(Family.CONNECTOR_J, Host.MARIADB, "connector-j-8.0", 8),
  CONNECTOR_J_5_1(Family.CONNECTOR_J, Host.MARIADB, "connector-j-5.1", 8),
  MARIADB(Family.MARIADB, Host.MARIADB, null, 8),
  MARIADB_4(Family.MARIADB, Host.MARIADB, "mariadb-4", 17),
  MARIADB_3_0(Family.MARIADB, Host.MARIADB, "mariadb-3.0", 8),
  MARIADB_2_7(Family.MARIADB, Host.MARIADB, "mariadb-2.7", 8),
  H2(Family.H2, null, null, 8),
  H2_1_4(Family.H2, null, "h2-1.4", 8),
  H2_2_5(Family.H2, null, "h2-2.5", 11),
  H2_OVER_TCP(Family.H2, Host.H2, null, 8),
  SQLITE(Family.SQLITE, null, null, 8),
  SQLITE_3_8(Family.SQLITE, null, "sqlite-3.8", 8),
  HSQLDB(Family.HSQLDB, Host.HSQLDB, null, 8),
  DERBY(Family.DERBY, Host.DERBY, null, 8);

  final Family family;
  final Host host;
  private final String version;
  private final int oldestJava;
  private String embeddedUrl;

  Database(Family family, Host host, String version, int oldestJava) {
    this.family = family;
    this.host = host;
    this.version = version;
    this.oldestJava = oldestJava;
  }

  /** Those that have hooks of their own. */
  static Stream<Database> known() {
    return runnable().filter(database -> database.family.slowZero != null);
  }

  static Stream<Database> generic() {
    return runnable().filter(database -> database.family.slowZero == null);
  }

  static Stream<Database> networked() {
    return known().filter(database -> database.host != null);
  }

  /** Those whose lock waits can be cancelled and whose statements are retried. */
  static Stream<Database> servers() {
    return known().filter(database -> database.isPostgres() || database.isMysql());
  }

  static Stream<Database> postgres() {
    return known().filter(Database::isPostgres);
  }

  static Stream<Database> mysql() {
    return known().filter(Database::isMysql);
  }

  static Stream<Database> sqlite() {
    return known().filter(database -> database.family == Family.SQLITE);
  }

  static Stream<Database> runnable() {
    return Stream.of(values())
        .filter(
            database ->
                Versions.runs(database.name(), database.version != null, database.oldestJava));
  }

  boolean isPostgres() {
    return family == Family.POSTGRES;
  }

  boolean isMysql() {
    return family == Family.CONNECTOR_J || family == Family.MARIADB;
  }

  synchronized String url() throws Exception {
    if (host != null) {
      return url(host.address().getHostString() + ":" + host.address().getPort());
    }
    if (family == Family.H2) {
      return "jdbc:h2:mem:" + name() + ";DB_CLOSE_DELAY=-1";
    }
    if (embeddedUrl == null) {
      File file = File.createTempFile("bank", ".db");
      file.deleteOnExit();
      embeddedUrl = "jdbc:sqlite:" + file;
    }
    return embeddedUrl;
  }

  String url(int loopbackPort) {
    return url("127.0.0.1:" + loopbackPort);
  }

  String url(String authority) {
    return String.format(family.urlFormat, authority, LocalServer.PASSWORD);
  }

  Connection connect(String url) throws Exception {
    Properties login = new Properties();
    login.setProperty("user", "app");
    return ((Driver) make(family.driverClass)).connect(url, login);
  }

  /** An object of this version of the driver. */
  Object make(String className) throws Exception {
    String root = family.driverClass.replaceFirst("(\\w+\\.\\w+\\.).*", "$1");
    ClassLoader loader =
        version == null ? getClass().getClassLoader() : Versions.loader(version, root);
    return loader.loadClass(className).getConstructor().newInstance();
  }

  /** The driver's data source that also makes XA connections. */
  XADataSource xaSource(String url) throws Exception {
    switch (family) {
      case POSTGRES:
        return Setters.apply(
            make("org.postgresql.xa.PGXADataSource"), "url", url + "&user=app", "user", "app");
      case CONNECTOR_J:
        String prefix =
            this == CONNECTOR_J_5_1 ? "com.mysql.jdbc.jdbc2.optional." : "com.mysql.cj.jdbc.";
        return Setters.apply(make(prefix + "MysqlXADataSource"), "url", url + "&user=app");
      case MARIADB:
        return Setters.apply(make("org.mariadb.jdbc.MariaDbDataSource"), "url", url + "&user=app");
      case HSQLDB:
        return Setters.apply(
            make("org.hsqldb.jdbc.pool.JDBCXADataSource"),
            "url",
            url,
            "user",
            "app",
            "password",
            LocalServer.PASSWORD);
      case DERBY:
        int port = Integer.parseInt(url.replaceFirst(".*:(\\d+)/.*", "$1"));
        return Setters.apply(
            make("org.apache.derby.jdbc.ClientXADataSource"),
            "serverName",
            "127.0.0.1",
            "portNumber",
            port,
            "databaseName",
            "memory:bank",
            "user",
            "app");
      default:
        return Setters.apply(make("org.h2.jdbcx.JdbcDataSource"), "URL", url, "user", "app");
    }
  }
}
