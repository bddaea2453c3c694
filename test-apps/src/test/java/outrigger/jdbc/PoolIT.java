package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Expect;
import outrigger.kit.Setters;

/** Every pool over PostgreSQL, and the newest of each over MariaDB too. */
@ParameterizedClass
@MethodSource("pools")
class PoolIT extends Bank {
  @Parameter(1)
  Pool pool;

  private DataSource source;

  static Stream<Arguments> pools() {
    return Stream.concat(
        Pool.all().map(pool -> Arguments.of(Database.POSTGRES, pool)),
        Pool.all()
            .filter(pool -> !pool.name().contains("_"))
            .map(pool -> Arguments.of(Database.MARIADB, pool)));
  }

  @Override
  boolean usesLink() {
    return true;
  }

  private void open(int size, boolean validates) throws Exception {
    DataSource opened = pool.open(database, url, size, validates);
    closedAfterwards(() -> Pool.close(opened));
    source = opened;
  }

  private String borrowAnd(String sql) throws SQLException {
    try (Connection borrowed = source.getConnection()) {
      return execute(borrowed, sql);
    }
  }

  private String serverSession() throws SQLException {
    return borrowAnd(database.isPostgres() ? "select pg_backend_pid()" : "select connection_id()");
  }

  @Test
  void aBorrowerThatComesToAHealthyConnectionLateDoesNotCostIt() throws Exception {
    assumeTrue(
        pool.name().matches("DBCP.*|TOMCAT.*|DRUID") && database.isPostgres(),
        "they run their query on every loan");
    open(1, true);
    Setters.apply(source, "validationQuery", "select pg_sleep(0.3)");
    Connection held = source.getConnection();
    String before = execute(held, "select pg_backend_pid()");
    dep.configure(WITH_DEADLINE);
    Future<Throwable> late =
        Expect.inBackground(() -> catchThrowable(() -> source.getConnection().close()));
    Thread.sleep(DEADLINE / 2);
    held.close();
    late.get();
    dep.configure("deadline = 10s");
    assertThat(serverSession()).isEqualTo(before);
  }

  @Test
  void theWaitHasTheDeadlineTakesNoPlaceAndIsCountedOnlyWhenItFails() throws Exception {
    open(1, true);
    Connection held = source.getConnection();
    dep.configure(
        WITH_DEADLINE
            + ", attempt-timeout = 100ms, bulkhead.max-concurrent = 1, breaker.consecutive-failures = 1");
    dep.invoke("resetCounters");
    Future<?> waiter =
        Expect.inBackground(
            () -> timesOut(SQLTransientConnectionException.class, "08001", source::getConnection));
    Thread.sleep(100);
    assertThat(hasFreePlace(held)).isTrue();
    Expect.result(waiter);
    held.close();
    dep.configure("deadline = 10s, attempt-timeout = off");
    borrowAnd("select 1");
    assertThat(dep.counts("Calls", "Timeouts", "Successes", "BreakerOpenings"))
        .containsExactly(3, 1, 2, 0);
  }

  @Test
  void anOpenBreakerRefusesAtOnceAndNoRejectionOrCancelCostsAConnection() throws Exception {
    open(1, true);
    String before = serverSession();
    try (Connection borrowed = source.getConnection()) {
      dep.invoke("forceOpen");
      assertThat(
              Expect.refused(
                      SQLTransientConnectionException.class, "breaker", source::getConnection)
                  .getSQLState())
          .isEqualTo("08001");
      isRejected("breaker", () -> execute(borrowed, "select 1"));
      dep.invoke("resetBreaker");
      dep.configure(WITH_DEADLINE);
      isCancelled(() -> execute(borrowed, slowAdd(1, 5)));
    }
    assertThat(serverSession()).isEqualTo(before);
    assertThat(dep.count("RejectedByBreaker")).isEqualTo(2);
  }

  @Test
  void validationGetsPastAFullBulkheadAndIsNotCounted() throws Exception {
    open(1, true);
    String before = serverSession();
    Thread.sleep(pool.name().startsWith("HIKARI") ? 600 : 0); // it validates only after this long
    dep.configure("bulkhead.max-concurrent = 1");
    connection.setAutoCommit(false);
    Expect.inBackground(() -> execute(add(1, 1))).get();
    dep.invoke("resetCounters");
    isRejected("bulkhead", this::serverSession);
    connection.rollback();
    assertThat(serverSession()).isEqualTo(before);
    assertThat(dep.count("Calls")).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aConnectionThatWasCutOrLostIsNotLentAgain(boolean cut) throws Exception {
    open(1, false);
    Connection borrowed = source.getConnection();
    dep.configure(WITH_CUT);
    if (cut) {
      link.freezeExisting();
    } else {
      link.dropConnections();
    }
    assertThatThrownBy(() -> execute(borrowed, "select 1")).isInstanceOf(SQLException.class);
    catchThrowable(borrowed::close);
    dep.configure("deadline = 10s");
    assertThat(borrowAnd("select 1")).isEqualTo("1");
  }

  @Test
  void norIsOneThatWasCutAfterItsResultHadArrived() throws Exception {
    open(1, false);
    Connection borrowed = source.getConnection();
    dep.configure("deadline = 100ms, cancel-grace = 400ms");
    link.freezeNew();
    execute(
        borrowed,
        add(1, database.isPostgres() ? "(select count(*) from pg_sleep(0.2))" : "1 + sleep(0.2)"));
    link.thaw();
    dep.configure("deadline = 10s");
    catchThrowable(borrowed::close);
    assertThat(borrowAnd("select n from account where id = 1")).isEqualTo("101");
  }

  @ParameterizedTest
  @ValueSource(strings = {"begin", "setAutoCommit(false)", "and setAutoCommit(true) at the end"})
  void theReturnRollsABrokenTransactionBack(String how) throws Exception {
    open(1, false);
    try (Connection borrowed = source.getConnection()) {
      if (how.equals("begin")) {
        execute(borrowed, how);
      } else {
        borrowed.setAutoCommit(false);
      }
      execute(borrowed, add(1, -30));
      dep.configure(WITH_DEADLINE);
      isCancelled(() -> execute(borrowed, slowAdd(2, 30)));
      if (how.startsWith("and")) {
        assertThatThrownBy(() -> borrowed.setAutoCommit(true)).isInstanceOf(SQLException.class);
      }
    }
    dep.configure("deadline = 10s");
    try (Connection next = source.getConnection()) {
      execute(next, add(2, 1));
      if (how.startsWith("set") && !next.getAutoCommit()) {
        next.commit(); // Tomcat's pool leaves it as it was
      }
    }
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void theReturnFreesThePlaceOfATransactionThatWasLeftOpen() throws Exception {
    open(1, false);
    dep.configure("bulkhead.max-concurrent = 1");
    try (Connection borrowed = source.getConnection()) {
      execute(borrowed, "begin");
      execute(borrowed, "select n from account");
      assertThat(hasFreePlace(connection)).isFalse();
    }
    assertThat(hasFreePlace(connection)).isTrue();
  }

  @Test
  void validationOnAFrozenNetworkEndsWithTheBorrowHoweverManyConnectionsAreIdle() throws Exception {
    open(8, true);
    List<Connection> all = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      all.add(source.getConnection());
    }
    for (Connection each : all) {
      each.close();
    }
    Thread.sleep(600);
    dep.configure(WITH_DEADLINE + ", cancel-grace = 250ms");
    link.freeze();
    timesOut(SQLTransientConnectionException.class, "08001", source::getConnection);
    link.thaw();
    dep.configure("deadline = 20s");
    assertThat(borrowAnd("select 1")).isEqualTo("1");
  }

  @Test
  void theFirstBorrowHasTheDeadlineAndHungLoginsOpenTheBreaker() throws Exception {
    open(1, true);
    dep.configure(WITH_DEADLINE + ", breaker.consecutive-failures = 1");
    link.freeze();
    timesOut(SQLTransientConnectionException.class, "08001", source::getConnection);
    Expect.eventually(
        "the breaker is open",
        () -> {
          catchThrowable(source::getConnection);
          return dep.get("BreakerState").equals("OPEN");
        });
    link.thaw();
    dep.configure("deadline = 20s");
    Thread.sleep(DEADLINE);
    dep.invoke("resetBreaker");
    assertThat(borrowAnd("select 1")).isEqualTo("1");
  }
}
