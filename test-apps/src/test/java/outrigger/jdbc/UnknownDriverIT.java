package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Listener;

/** The habits of drivers that cannot run here, and drivers that only wrap others. */
class UnknownDriverIT {
  private final Homespun driver = new Homespun();
  private Listener silent;
  private String url;

  /** Hands on to the driver of the rest of its URL, as a tracing driver does. */
  static final class WrappingDriver extends Homespun {
    @Override
    public Connection connect(String url, Properties info) throws SQLException {
      if (!acceptsURL(url)) {
        return null;
      }
      Connection real = DriverManager.getConnection(url.replace("wrap:", ""), info);
      return proxy(Connection.class, (self, method, arguments) -> method.invoke(real, arguments));
    }

    @Override
    public boolean acceptsURL(String url) {
      return url.startsWith("jdbc:wrap:");
    }
  }

  @BeforeEach
  void register() throws Exception {
    DriverManager.registerDriver(driver);
    silent = Listener.silent();
    url = "jdbc:homespun://127.0.0.1:" + silent.port() + "/bank";
  }

  @AfterEach
  void deregister() throws Exception {
    DriverManager.deregisterDriver(driver);
    silent.close();
  }

  @Test
  void aFetchThatWaitsInASelectorEndsAtTheDeadline() throws Exception {
    ResultSet rows = DriverManager.getConnection(url).createStatement().executeQuery("select 1");
    Bean.protect(url, Bank.WITH_CUT);
    Bank.timesOut(SQLTimeoutException.class, "08006", rows::next);
  }

  @Test
  void aBrokenTransactionIsRolledBackBeforeACloseThatWouldCommitIt() throws Exception {
    Connection connection = DriverManager.getConnection(url);
    Statement statement = connection.createStatement();
    connection.setAutoCommit(false);
    Bean.protect(url, "").invoke("forceOpen");
    Bank.isRejected("breaker", () -> statement.executeQuery("select 1"));
    connection.close();
    assertThat(driver.asked).endsWith("rollback", "close");
  }

  @Test
  void throughAWrappingDriverEachCallCountsOnceAndThePoolFindsItsDatabase() throws Exception {
    Driver wrapping = new WrappingDriver();
    DriverManager.registerDriver(wrapping);
    Bean dep = Bean.protect("jdbc:h2:mem:wrapped", "");
    try (HikariDataSource pool = new HikariDataSource()) {
      pool.setJdbcUrl("jdbc:wrap:h2:mem:wrapped");
      pool.setMaximumPoolSize(1);
      try (Connection borrowed = pool.getConnection()) {
        Bank.execute(borrowed, "begin");
        dep.invoke("forceOpen");
        Bank.isRejected("breaker", () -> Bank.execute(borrowed, "select 1"));
      }
      Expect.refused(SQLTransientConnectionException.class, "breaker", pool::getConnection);
      dep.invoke("resetBreaker");
      assertThat(Bank.execute(pool.getConnection(), "select 1"))
          .as("after the rollback at its return")
          .isEqualTo("1");
      assertThat(dep.count("Calls"))
          .as("a connect, three statements and a refused borrow")
          .isEqualTo(5);
    } finally {
      DriverManager.deregisterDriver(wrapping);
    }
  }
}
