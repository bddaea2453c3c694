package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Rows that are read after their statement has returned. */
@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#networked")
class FetchIT extends Bank {
  /** Together far more than the sockets on the way can hold. */
  private static final int MANY = 1_000_000;

  @Override
  boolean usesLink() {
    return true;
  }

  private ResultSet stream(String columns, int count) throws SQLException {
    connection.setAutoCommit(false);
    Statement statement = connection.createStatement();
    statement.setFetchSize(database.family == Family.CONNECTOR_J ? Integer.MIN_VALUE : 10);
    return statement.executeQuery("select " + columns + " from " + numbers(count));
  }

  private String numbers(int count) {
    if (database.isMysql()) {
      String digits =
          "(select 0 d union all select 1 union all select 2 union all select 3 union all select 4 union all select 5 union all select 6 union all select 7 union all select 8 union all select 9)";
      return "(select @x := 0) start"
          + IntStream.range(0, 6)
              .mapToObj(i -> " straight_join " + digits + " t" + i)
              .collect(Collectors.joining())
          + " limit "
          + count;
    }
    return database.isPostgres()
        ? "generate_series(1, " + count + ") x"
        : "system_range(1, " + Math.min(count, 1000) + ")";
  }

  private static int count(ResultSet rows) throws SQLException {
    int count = 0;
    while (rows.next()) {
      count++;
    }
    return count;
  }

  @Test
  void fetchesAreCountedAndNeverRefusedAndRowsAreNot() throws Exception {
    dep.configure("deadline = 20s");
    ResultSet rows = stream("repeat('x', 200)", 995);
    dep.invoke("forceOpen");
    assertThat(count(rows)).isEqualTo(995);
    if (database.isMysql()) {
      assertThat(dep.count("Calls")).isBetween(2L, 995L);
    } else {
      assertThat(dep.count("Calls"))
          .as("the statement, with the first ten rows, and a fetch for each ten more")
          .isEqualTo(100);
    }
    assertThat(dep.count("Successes")).isEqualTo(dep.count("Calls"));
  }

  @Test
  void aFetchOnAFrozenNetworkEndsAtTheDeadlineAndBreaksItsTransaction() throws Exception {
    ResultSet rows = stream("repeat('x', 200)", MANY);
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(SQLTimeoutException.class, "08006", () -> count(rows));
    assertThat(dep.count("Timeouts")).isEqualTo(1);
    link.thaw();
    isBroken(connection::commit);
  }

  @Test
  void aSlowFetchIsCancelledAndTheConnectionGoesOn() throws Exception {
    assumeFalse(
        database.family == Family.H2, "its server has the whole result before the first fetch");
    // In MySQL the first rows are wide, so that the server sends them before it sleeps.
    ResultSet rows =
        stream(
            database.isMysql()
                ? "repeat('x', 20000), sleep(if((@x := @x + 1) > 30, 120, 0))"
                : "pg_sleep(case when x > 30 then 120 else 0 end)",
            100);
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> count(rows));
    rows.close();
    isBroken(connection::commit);
    assertThat(execute("select 1")).isEqualTo("1");
  }

  @Test
  void theTimeBetweenFetchesIsTheApplications() throws Exception {
    ResultSet rows = stream("repeat('x', 2000)", 100);
    dep.configure("deadline = 200ms");
    Thread.sleep(400);
    assertThat(count(rows)).isEqualTo(100);
  }
}
