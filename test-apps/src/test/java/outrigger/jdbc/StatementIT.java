package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Expect;

@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#known")
class StatementIT extends Bank {
  @Test
  void everyKindOfCallIsCountedOnceAndCleanUpIsNot() throws Exception {
    Connection other = connect();
    other.createStatement().executeUpdate(add(1, 1));
    PreparedStatement prepared =
        other.prepareStatement(add(1, "?"), Statement.RETURN_GENERATED_KEYS);
    prepared.setInt(1, 1);
    prepared.executeUpdate();
    prepared.addBatch();
    prepared.addBatch();
    prepared.executeBatch();
    (database.isMysql() || database.family == Family.SQLITE
            ? other.prepareStatement("select 1")
            : other.prepareCall("select 1"))
        .execute();
    other.setAutoCommit(false);
    other.prepareStatement("select 1").executeQuery();
    other.setAutoCommit(true);
    assertThat(dep.counts("Calls", "Attempts", "Successes")).containsOnly(7);

    dep.invoke("forceOpen");
    assertThat(other.isValid(5)).isTrue();
    other.setTransactionIsolation(other.getTransactionIsolation());
    other.setAutoCommit(false);
    other.rollback();
    other.close();
    assertThat(dep.count("Calls")).isEqualTo(7);
    assertThat(balances()).isEqualTo("104 100");
  }

  @Test
  void theDeadlineCancelsAWriteAndTheConnectionGoesOn() throws Exception {
    dep.configure(WITH_DEADLINE);
    SQLException error =
        timesOut(SQLTimeoutException.class, "57014", () -> execute(slowAdd(1, 777)));
    assertThat((Throwable) error)
        .hasMessageContaining("had been sent")
        .hasMessageNotContaining("777")
        .hasNoCause();
    isCancelled(connection.prepareStatement(slowAdd(1, 5))::executeUpdate);
    execute(add(2, 1));
    assertThat(balances()).isEqualTo("100 101");
    assertThat(dep.counts("Calls", "Timeouts", "Failures")).containsExactly(3, 2, 2);
  }

  @Test
  void aCancelledBatchStopsAndSaysThatItsOutcomeIsUnknown() throws Exception {
    dep.configure(WITH_DEADLINE);
    Statement batch = connection.createStatement();
    for (String sql : Arrays.asList(add(1, 1), slowAdd(1, 10), add(2, 1), add(2, 1))) {
      batch.addBatch(sql);
    }
    BatchUpdateException error = timesOut(BatchUpdateException.class, "HY000", batch::executeBatch);
    assertThat(error.getMessage()).contains("unknown");
    if (database.family == Family.MARIADB) {
      assertThat(balances()).as("it had sent every entry").isEqualTo("101 102");
    } else {
      assertThat(IntStream.of(error.getUpdateCounts()).skip(1)).allMatch(count -> count <= 0);
      assertThat(balances()).isIn("100 100", "101 100");
    }
  }

  @Test
  void severalStatementsThatAreCancelledAreNeverCalledTransient() throws Exception {
    assumeFalse(database == Database.H2_OVER_TCP, "its server can cancel only the first");
    dep.configure(WITH_DEADLINE);
    SQLException error =
        timesOut(
            SQLException.class,
            "HY000",
            () -> connection.createStatement().executeUpdate(add(1, 1) + "; " + slowAdd(2, 1)));
    assertThat((Throwable) error)
        .isNotInstanceOf(SQLTransientException.class)
        .hasMessageContaining("unknown");
  }

  @Test
  void aRejectionLeavesTheConnectionHealthy() throws Exception {
    dep.invoke("forceOpen");
    isRejected("breaker", () -> execute(add(1, 5)));
    assertThat(
            Expect.refused(SQLTransientConnectionException.class, "breaker", this::connect)
                .getSQLState())
        .isEqualTo("08001");
    dep.invoke("resetBreaker");
    execute(add(2, 1));
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void theApplicationsOwnErrorsAndTimeoutsDoNotOpenTheBreaker() throws Exception {
    dep.configure("breaker.consecutive-failures = 1, retry {}, deadline = 20s");
    Statement statement = connection.createStatement();
    for (String sql : Arrays.asList("selec 1", "insert into account values (1, 0)")) {
      assertThatThrownBy(() -> statement.execute(sql))
          .isInstanceOf(SQLException.class)
          .hasMessageNotContaining("outrigger");
    }
    assumeFalse(database.family == Family.SQLITE, "its query timeout is only for locks");
    statement.setQueryTimeout(1);
    assertThatThrownBy(() -> statement.execute(slowAdd(1, 1)))
        .isInstanceOf(SQLException.class)
        .hasMessageNotContaining("outrigger");
    assertThat(dep.get("BreakerState")).isEqualTo("CLOSED");
    assertThat(dep.counts("Successes", "Failures", "Retries")).containsExactly(2, 1, 0);
  }

  @Test
  void aThreadThatWaitsForASharedConnectionNeverCancelsTheOtherThreadsStatement() throws Exception {
    dep.configure("deadline = 1200ms");
    Statement waiting = connection.createStatement();
    Future<String> running = Expect.inBackground(() -> execute(slowAdd(1, 5)));
    Expect.eventually("it is running", () -> dep.count("InFlight") == 1);
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> waiting.execute(add(2, 1)));
    Expect.refused(SQLTimeoutException.class, "deadline of 1200ms", () -> Expect.result(running));
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aLateCancelNeverHitsTheNextStatementAndEveryReportIsTrue() throws Exception {
    assumeFalse(
        database == Database.H2_OVER_TCP, "there a cancel that misses costs the connection");

    int work = 5000;
    int reported = 0;
    for (int round = 0; round < 60; round++) {
      // Anew each time, since SQLite's driver closes one that was cancelled.
      PreparedStatement write = connection.prepareStatement(add(1, oneAfterSomeWork()));
      PreparedStatement next = connection.prepareStatement(add(1, oneAfterSomeWork()));
      dep.configure("deadline = 8ms");
      write.setInt(1, work);
      Throwable thrown = catchThrowable(write::executeUpdate);
      assertThat(thrown == null || thrown instanceof SQLTimeoutException).as("%s", thrown).isTrue();
      reported += thrown == null ? 1 : 0;
      work = thrown == null ? work * 5 / 4 : Math.max(10, work * 4 / 5); // homes in on the deadline

      dep.configure("deadline = off");
      next.setInt(1, work);
      reported += next.executeUpdate();
    }
    assertThat(dep.count("Timeouts")).isPositive();
    assertThat(balances()).isEqualTo((100 + reported) + " 100");
  }

  @Test
  void aRejectedBatchIsEmptiedSoThatRedoingItWritesOnce() throws Exception {
    PreparedStatement batch = connection.prepareStatement(add(1, "?"));
    batch.setInt(1, 1);
    batch.addBatch();
    dep.invoke("forceOpen");
    isRejected("breaker", batch::executeBatch);
    dep.invoke("resetBreaker");
    batch.setInt(1, 1);
    batch.addBatch();
    batch.executeBatch();
    assertThat(balances()).isEqualTo("101 100");
  }

  @Test
  void aCancelledPreparedBatchRunsNoLaterEntryAndItsCountsAreTrue() throws Exception {
    assumeTrue(
        database.family == Family.H2, "it runs the entries of a prepared batch in its own way");
    PreparedStatement batch =
        connection.prepareStatement(
            add(1, "1 + (select count(*) from system_range(1, ?) where rand() < 0)"));
    for (int i = 0; i < 20_000; i++) {
      batch.setLong(1, i == 2 ? Long.MAX_VALUE / 2 : 1);
      batch.addBatch();
    }
    dep.configure(WITH_DEADLINE);
    int[] counts =
        timesOut(BatchUpdateException.class, "HY000", batch::executeBatch).getUpdateCounts();
    assertThat(IntStream.of(counts).filter(count -> count == 1)).hasSize(2);
    assertThat(balances()).isEqualTo("102 100");
  }

  @Test
  void aClosedConnectionGivesTheDriversOwnError() throws Exception {
    Statement statement = connection.createStatement();
    connection.close();
    dep.invoke("forceOpen");
    assertThatThrownBy(() -> statement.execute("select 1"))
        .isInstanceOf(SQLException.class)
        .hasMessageNotContaining("outrigger");
  }

  /** Its parameter is about the number of microseconds. */
  private String oneAfterSomeWork() {
    switch (database.family) {
      case POSTGRES:
        return "(select count(*) from pg_sleep(? / 1e6))";
      case H2:
        return "(select sign(count(*)) from system_range(1, ?) where rand() < 2)";
      case SQLITE:
        return "(with recursive c(x) as (select 1 union all select x + 1 from c where x < ?) select min(x) from c)";
      default:
        return "1 + 0 * sleep(? / 1e6)";
    }
  }
}
