package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Listener;
import outrigger.kit.Setters;
import outrigger.kit.Versions;

/** The less usual ways to set up a pool or a data source. */
class PoolSetUpIT {
  private static void waitEndsAtTheDeadline(DataSource pool) {
    Bank.timesOut(SQLTransientConnectionException.class, "08001", pool::getConnection);
  }

  @Test
  void hikariStopsTryingToStartAtTheDeadline() throws Exception {
    String url = Database.POSTGRES.url(Listener.freePort());
    Bean dep = Bean.protect(url, Bank.WITH_DEADLINE);
    try (HikariDataSource pool =
        Setters.apply(
            new HikariDataSource(), "jdbcUrl", url, "initializationFailTimeout", 20_000L)) {
      waitEndsAtTheDeadline(pool);
    }
    assertThat(dep.count("Calls")).as("a connect and the borrow").isEqualTo(2);
  }

  @Test
  void hikariIsMatchedByThePropertiesOfItsDataSourceClass() throws Exception {
    try (Listener silent = Listener.silent();
        HikariDataSource pool =
            Setters.apply(
                new HikariDataSource(),
                "dataSourceClassName",
                "org.postgresql.ds.PGSimpleDataSource",
                "initializationFailTimeout",
                -1L)) {
      pool.addDataSourceProperty("serverName", "127.0.0.1");
      pool.addDataSourceProperty("portNumber", silent.port());
      pool.addDataSourceProperty("databaseName", "bank");
      Bean.protect(Database.POSTGRES.url(silent.port()), Bank.WITH_DEADLINE);
      waitEndsAtTheDeadline(pool);
    }
  }

  @Test
  void dbcpsSharedPoolHasTheDeadlineAndItsValidationIsNotCounted() throws Exception {
    ClassLoader dbcp = Versions.loader("dbcp-2", "com.zaxxer.");
    Object adapter =
        dbcp.loadClass("org.apache.commons.dbcp2.cpdsadapter.DriverAdapterCPDS")
            .getConstructor()
            .newInstance();
    Setters.apply(adapter, "url", "jdbc:h2:mem:shared");
    DataSource pool =
        Setters.apply(
            dbcp.loadClass("org.apache.commons.dbcp2.datasources.SharedPoolDataSource")
                .getConstructor()
                .newInstance(),
            "connectionPoolDataSource",
            adapter,
            "maxTotal",
            1,
            "validationQuery",
            "select 1",
            "defaultTestOnBorrow",
            true);
    pool.getConnection().close();
    Bean dep = Bean.protect("jdbc:h2:mem:shared", Bank.WITH_DEADLINE);
    Connection held = pool.getConnection();
    waitEndsAtTheDeadline(pool);
    assertThat(dep.count("Calls")).isEqualTo(1);
    held.close();
    Pool.close(pool);
  }

  @Test
  void aPoolThatIsPointedElsewhereIsNotRefusedForItsOldDatabase() throws Exception {
    DataSource pool = Pool.C3P0.open(Database.H2, "jdbc:h2:mem:old", 1, false);
    pool.getConnection().close();
    Bean.protect("jdbc:h2:mem:old", "").invoke("forceOpen");
    Setters.apply(pool, "jdbcUrl", "jdbc:h2:mem:new");
    Expect.eventually("it lends", () -> catchThrowable(() -> pool.getConnection().close()) == null);
    Pool.close(pool);
  }

  @Test
  void anApplicationsOwnDataSourceIsLeftAloneAndEachOfItsDatabasesCountsByItself()
      throws Exception {
    Bean first = Bean.protect("jdbc:hsqldb:mem:first", "");
    Bean second = Bean.protect("jdbc:hsqldb:mem:second", "");
    TenantDataSource source = new TenantDataSource();
    for (String tenant : Arrays.asList("first", "second", "second")) {
      source.target = "jdbc:hsqldb:mem:" + tenant;
      source.getConnection().close();
    }
    assertThat(Arrays.asList(first.count("Calls"), second.count("Calls"))).containsExactly(1L, 2L);
  }

  /** Its parent is only a way to have the other methods. */
  static final class TenantDataSource
      extends org.springframework.jdbc.datasource.AbstractDataSource {
    String target;

    @Override
    public Connection getConnection() throws SQLException {
      return DriverManager.getConnection(target);
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
      return getConnection();
    }
  }
}
