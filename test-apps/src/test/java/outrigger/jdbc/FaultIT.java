package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.util.concurrent.Future;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Listener;

/** Each fault on each driver, beside the real thing where a database can be made to do that. */
@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#runnable")
class FaultIT extends Bank {
  private static final String READ = "select n from account where id = 1";

  @Override
  boolean usesLink() {
    return database.host != null;
  }

  @Test
  void anErrorHasItsStateAndCodeAndAppliesNothing() throws Exception {
    inject("sql-error { state = \"23505\", code = 7, first = 2 }");
    SQLException error = failure(() -> execute(add(1, 5)));
    assertThat(error.getSQLState()).isEqualTo("23505");
    assertThat(error.getClass().getSimpleName())
        .isEqualTo(
            database.isPostgres() ? "PSQLException" : "SQLIntegrityConstraintViolationException");
    Statement batch = connection.createStatement();
    batch.addBatch(add(1, 5));
    assertThatThrownBy(batch::executeBatch).isInstanceOf(BatchUpdateException.class);
    batch.addBatch(add(2, 1));
    batch.executeBatch();
    assertThat(balances()).isEqualTo("100 101");
    assertThat(dep.counts("Calls", "FaultsInjected")).containsExactly(3, 2);
  }

  @Test
  void aConflictIsRetriedWhereARealOneWouldBe() throws Exception {
    assumeTrue(database.isPostgres() || database.isMysql());
    dep.configure(
        "retry { writes = true, backoff.max = 100ms }, faults.sql-error { state = \"40001\", first = 2 }");
    execute(add(1, 5));
    assertThat(balances()).isEqualTo("105 100");
    assertThat(dep.counts("Calls", "Attempts")).containsExactly(1, 3);
  }

  @Test
  void aFaultBreaksItsTransactionAndSparesTheRollback() throws Exception {
    connection.setAutoCommit(false);
    execute(add(1, -5));
    inject("sql-error {}");
    failure(() -> execute(add(2, 5)));
    isBroken(connection::commit);
    connection.rollback();
    assertThat(connection.isValid(5)).isTrue();
    assertThat(balances()).isEqualTo("100 100");
    assertThat(dep.count("FaultsInjected")).isOne();
  }

  @Test
  void aDelayThatEndsWithTheDeadlineNeverLeavesHalfATransaction() throws Exception {
    for (int i = 0; i < 10; i++) {
      dep.configure("deadline = 10s, faults = off");
      connection = connect(); // on a busy machine a real cancel may end the one before
      connection.setAutoCommit(false);
      execute(add(1, -5));
      dep.configure("deadline = 30ms, faults.delay.time = 30ms");
      assertThatThrownBy(() -> execute(add(2, 5))).isInstanceOf(SQLException.class);
      dep.configure("deadline = 10s, faults = off");
      isBroken(connection::commit);
    }
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aCommitThatFailsIsRolledBack() throws Exception {
    connection.setAutoCommit(false);
    execute(add(1, -5));
    inject("sql-error { state = \"40001\", first = 1 }");
    assertThat(failure(connection::commit).getSQLState()).isEqualTo("40001");
    execute(add(2, 1));
    connection.commit();
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void aLostReplyAppliesTheWriteAndBreaksTheConnectionAsTheNetworkWould() throws Exception {
    assumeFalse(database == Database.H2_OVER_TCP, "it reconnects by itself");
    String real = link == null ? "08" : realBreak();
    inject("lose-reply.writes-only = true");
    assertThat(execute(READ)).isEqualTo("100");
    assertThat(describe(failure(() -> execute(add(1, 5))))).contains(real);
    connection = connect();
    connection.setAutoCommit(false);
    execute(add(2, 5));
    assertThat(describe(failure(connection::commit))).contains(real);
    assertThat(balances()).isEqualTo("105 105");
    assertThat(dep.count("FaultsInjected")).isEqualTo(2);
  }

  @Test
  void aRefusalFailsAConnectAsAClosedPortDoesAndAStatementUnsent() throws Exception {
    String real =
        link == null
            ? "08001"
            : describe(failure(() -> database.connect(database.url(Listener.freePort()))));
    inject("refuse {}");
    assertThat(describe(failure(this::connect))).contains(real);
    failure(() -> execute(add(1, 5)));
    inject("refuse = off, unknown-host {}");
    failure(this::connect);
    assertThat(balances()).isEqualTo("100 100");
    assertThat(dep.counts("Calls", "Failures", "FaultsInjected")).containsOnly(3);
  }

  @Test
  void aRefusedConnectIsRetried() throws Exception {
    dep.configure("retry.backoff.max = 100ms, faults.refuse.first = 2");
    assertThat(execute(connect(), READ)).isEqualTo("100");
    assertThat(dep.count("Retries")).isEqualTo(2);
  }

  @Test
  void theDeadlineEndsAHangOfAStatementAndOfAConnect() throws Exception {
    dep.configure(WITH_DEADLINE + ", faults.hang.first = 2");
    isCancelled(() -> execute(READ));
    timesOut(SQLTransientConnectionException.class, "08001", this::connect);
    assertThat(execute(READ)).isEqualTo("100");
    assertThat(dep.counts("Timeouts", "FaultsInjected")).containsOnly(2);
  }

  @Test
  void theApplicationsOwnTimeoutFiresAsOnASlowQuery() throws Exception {
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(1);
    boolean comparable = database.family.slowZero != null && database.family != Family.SQLITE;
    String real =
        comparable
            ? describe(
                failure(
                    () ->
                        statement.execute(
                            "select "
                                + database.family.slowZero
                                + (database.isMysql() ? " from account" : ""))))
            : "SQLTimeoutException";
    inject("hang {}");
    long start = System.nanoTime();
    assertThat(describe(failure(() -> statement.execute(add(1, 5))))).contains(real);
    assertThat(NANOSECONDS.toMillis(System.nanoTime() - start)).isBetween(1000L, 2500L);
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aCancelEndsAHangAndTheEndOfTheFaultLetsTheStatementRun() throws Exception {
    inject("hang {}");
    Statement statement = connection.createStatement();
    Future<SQLException> cancelled =
        Expect.inBackground(() -> failure(() -> statement.execute(add(1, 5))));
    Expect.eventually("it hangs", () -> dep.count("FaultsInjected") == 1);
    Thread.sleep(200);
    statement.cancel();
    Expect.result(cancelled);
    Future<String> released = Expect.inBackground(() -> execute(add(2, 5)));
    Expect.eventually("it hangs", () -> dep.count("FaultsInjected") == 2);
    Bean.AGENT.invoke("stopFaults");
    Expect.result(released);
    assertThat(balances()).isEqualTo("100 105");
  }

  @Test
  void aDelayIsAddedOnceToEachCall() throws Exception {
    inject("delay.time = 200ms");
    long start = System.nanoTime();
    connect().prepareStatement(READ).executeQuery().next();
    assertThat(NANOSECONDS.toMillis(System.nanoTime() - start)).isGreaterThanOrEqualTo(400);
    assertThat(dep.count("FaultsInjected")).isEqualTo(2);
  }

  private String realBreak() throws Exception {
    link.dropConnections();
    String real = describe(failure(() -> execute(READ)));
    connection = connect();
    return real;
  }

  private void inject(String faults) {
    dep.configure("faults { " + faults + " }");
  }

  private static SQLException failure(ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(thrown).isInstanceOf(SQLException.class).hasMessageNotContaining("outrigger:");
    return (SQLException) thrown;
  }

  /** What portable code acts on: the class of JDBC's, and the state. */
  private static String describe(SQLException error) {
    Class<?> type = error.getClass();
    while (!type.getName().startsWith("java.sql.")) {
      type = type.getSuperclass();
    }
    return type.getSimpleName() + " " + error.getSQLState();
  }
}
