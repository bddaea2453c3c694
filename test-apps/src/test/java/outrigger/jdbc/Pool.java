package outrigger.jdbc;

import java.util.stream.Stream;
import javax.sql.DataSource;
import outrigger.kit.Setters;
import outrigger.kit.Versions;
import servers.LocalServer;

/** Every pool that the contract applies to. */
enum Pool {
  HIKARI(null, 8, Kind.HIKARI, "com.zaxxer.hikari.HikariDataSource"),
  HIKARI_2("hikari-2", 8, Kind.HIKARI, "com.zaxxer.hikari.HikariDataSource"),
  HIKARI_7("hikari-7", 11, Kind.HIKARI, "com.zaxxer.hikari.HikariDataSource"),
  DBCP("dbcp-2", 8, Kind.APACHE, "org.apache.commons.dbcp2.BasicDataSource"),
  DBCP_1("dbcp-1", 8, Kind.APACHE, "org.apache.commons.dbcp.BasicDataSource"),
  DBCP_IN_TOMCAT("tomcat-9", 8, Kind.APACHE, "org.apache.tomcat.dbcp.dbcp2.BasicDataSource"),
  TOMCAT("tomcat-9", 8, Kind.APACHE, "org.apache.tomcat.jdbc.pool.DataSource"),
  TOMCAT_11("tomcat-11", 17, Kind.APACHE, "org.apache.tomcat.jdbc.pool.DataSource"),
  C3P0("c3p0-0.11", 8, Kind.C3P0, "com.mchange.v2.c3p0.ComboPooledDataSource"),
  C3P0_0_9("c3p0-0.9", 8, Kind.C3P0, "com.mchange.v2.c3p0.ComboPooledDataSource"),
  DRUID("druid-1.2", 8, Kind.APACHE, "com.alibaba.druid.pool.DruidDataSource"),
  DRUID_1_1("druid-1.1", 8, Kind.APACHE, "com.alibaba.druid.pool.DruidDataSource");

  /** Whose names its properties have. */
  private enum Kind {
    HIKARI,
    APACHE,
    C3P0
  }

  private final String folder;
  private final int oldestJava;
  private final Kind kind;
  private final String className;

  Pool(String folder, int oldestJava, Kind kind, String className) {
    this.folder = folder;
    this.oldestJava = oldestJava;
    this.kind = kind;
    this.className = className;
  }

  static Stream<Pool> all() {
    return Stream.of(values())
        .filter(pool -> Versions.runs(pool.name(), pool.name().contains("_"), pool.oldestJava));
  }

  /** With a query before every loan if it validates, and else with as few checks as it allows. */
  DataSource open(Database database, String url, int size, boolean validates) throws Exception {
    ClassLoader loader =
        folder == null ? getClass().getClassLoader() : Versions.loader(folder, "com.zaxxer.");
    Object pool = loader.loadClass(className).getConstructor().newInstance();
    Setters.apply(
        pool,
        "url|jdbcUrl",
        url,
        "username|user",
        "app",
        "password",
        LocalServer.PASSWORD,
        "driverClass|driverClassName",
        database.family.driverClass);
    return sized(pool, size, database == Database.HSQLDB ? "values 1" : "select 1", validates);
  }

  private DataSource sized(Object pool, int size, String query, boolean validates)
      throws Exception {
    if (name().startsWith("TOMCAT")) {
      Setters.apply(pool, "validationInterval", 0);
    }
    switch (kind) {
      case HIKARI:
        return Setters.apply(pool, "maximumPoolSize", size, "connectionTestQuery", query);
      case C3P0:
        return Setters.apply(
            pool,
            "initialPoolSize",
            1,
            "minPoolSize",
            1,
            "maxPoolSize",
            size,
            "acquireRetryDelay",
            50,
            "preferredTestQuery",
            query,
            "testConnectionOnCheckout",
            validates);
      default:
        return Setters.apply(
            pool,
            name().startsWith("DBCP") && this != DBCP_1 ? "maxTotal" : "maxActive",
            size,
            "initialSize",
            0,
            "minIdle",
            0,
            "validationQuery",
            query,
            "testOnBorrow",
            validates,
            "testWhileIdle",
            false);
    }
  }

  static void close(DataSource pool) throws Exception {
    pool.getClass().getMethod("close").invoke(pool);
  }
}
