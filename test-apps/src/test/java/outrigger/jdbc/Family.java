package outrigger.jdbc;

/** A driver in any version: its class, its URL, and its SQL for what the tests need. */
enum Family {
  POSTGRES(
      "org.postgresql.Driver",
      "jdbc:postgresql://%s/bank?sslmode=disable&password=%s",
      "(select count(*) - 1 from pg_sleep(120))"),
  CONNECTOR_J(
      "com.mysql.jdbc.Driver",
      "jdbc:mysql://%s/bank?useSSL=false&allowPublicKeyRetrieval=true&serverTimezone=UTC&allowMultiQueries=true&password=%s",
      "(select sleep(120))"),
  MARIADB(
      "org.mariadb.jdbc.Driver",
      "jdbc:mariadb://%s/bank?sslMode=disable&allowMultiQueries=true&password=%s",
      "(select sleep(120))"),
  /** Its client would reconnect after a cut and run the statement again, if the agent let it. */
  H2(
      "org.h2.Driver",
      "jdbc:h2:tcp://%s/mem:remote;DB_CLOSE_DELAY=-1;AUTO_RECONNECT=TRUE",
      "(select count(*) from system_range(1, 100000000000) where rand() < 0)"),
  SQLITE(
      "org.sqlite.JDBC",
      null,
      "(with recursive c(x) as (select 1 union all select x + 1 from c) select count(*) from c where x < 0)"),
  HSQLDB("org.hsqldb.jdbc.JDBCDriver", "jdbc:hsqldb:hsql://%s/bank;password=%s", null),
  DERBY(
      "org.apache.derby.jdbc.ClientDriver",
      "jdbc:derby://%s/memory:bank;create=true;password=%s",
      null);

  final String driverClass;
  final String urlFormat;

  /** An expression that is 0, and takes minutes unless it is cancelled. */
  final String slowZero;

  Family(String driverClass, String urlFormat, String slowZero) {
    this.driverClass = driverClass;
    this.urlFormat = urlFormat;
    this.slowZero = slowZero;
  }
}
