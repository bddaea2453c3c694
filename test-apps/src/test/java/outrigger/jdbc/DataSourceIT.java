package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLTransientConnectionException;
import javax.sql.DataSource;
import javax.sql.PooledConnection;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.jdbc.PgConnection;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Setters;
import servers.LocalServer;

class DataSourceIT {
  @Test
  void postgresCountsOneConnectAndGivesItsOwnClass() throws Exception {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(Database.POSTGRES.url() + "&user=app");
    Bean dep = Bean.protect(Database.POSTGRES.url(), "deadline = 30s");
    try (Connection connection = source.getConnection()) {
      assertThat(connection).isExactlyInstanceOf(PgConnection.class);
    }
    assertThat(dep.count("Calls")).isEqualTo(1);
  }

  @Test
  void aPooledH2HandleSharesTheTransactionOfItsConnection() throws Exception {
    JdbcDataSource source = new JdbcDataSource();
    source.setURL("jdbc:h2:mem:pooled");
    Bean dep = Bean.protect("jdbc:h2:mem:pooled", "");
    PooledConnection pooled = source.getPooledConnection();
    assertThat(dep.count("Calls")).isEqualTo(1);
    try (Connection handle = pooled.getConnection()) {
      handle.setAutoCommit(false);
      dep.invoke("forceOpen");
      Bank.isRejected("breaker", () -> Bank.execute(handle, "select 1"));
      Expect.refused(SQLTransientConnectionException.class, "breaker", source::getConnection);
      dep.invoke("resetBreaker");
    }
    assertThat(Bank.execute(pooled.getConnection(), "select 1"))
        .as("after the handle's rollback")
        .isEqualTo("1");
    pooled.close();
  }

  @ParameterizedTest
  @CsvSource({
    "CONNECTOR_J, com.mysql.cj.jdbc.MysqlDataSource",
    "CONNECTOR_J_5_1, com.mysql.jdbc.jdbc2.optional.MysqlDataSource",
    "MARIADB, org.mariadb.jdbc.MariaDbDataSource",
    "MARIADB_3_0, org.mariadb.jdbc.MariaDbDataSource",
    "MARIADB_2_7, org.mariadb.jdbc.MariaDbDataSource",
    "SQLITE, org.sqlite.SQLiteDataSource",
    "HSQLDB, org.hsqldb.jdbc.JDBCDataSource",
  })
  void aDataSourceIsCountedOnceAndRefusedLikeItsDriver(Database database, String className)
      throws Exception {
    DataSource source = Setters.apply(database.make(className), "url", database.url());
    Bean dep = Bean.protect(database.url(), "deadline = 30s");
    try (Connection connection = source.getConnection("app", LocalServer.PASSWORD)) {
      Bank.execute(connection, database == Database.HSQLDB ? "values 1" : "select 1");
    }
    assertThat(dep.counts("Calls", "Successes")).containsOnly(2);
    dep.invoke("forceOpen");
    Expect.refused(
        SQLTransientConnectionException.class,
        "breaker",
        () -> source.getConnection("app", LocalServer.PASSWORD));
  }
}
