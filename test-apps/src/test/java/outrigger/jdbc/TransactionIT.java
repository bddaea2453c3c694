package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;

@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#known")
class TransactionIT extends Bank {
  private void breakHalfWay() throws SQLException {
    dep.configure(WITH_DEADLINE);
    execute(add(1, -30));
    isCancelled(() -> execute(slowAdd(2, 30)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"commit()", "setAutoCommit(true)", "/* SQL */ COMMIT"})
  void aBrokenTransactionCannotCommitItsFirstHalf(String ending) throws Exception {
    connection.setAutoCommit(false);
    breakHalfWay();
    isBroken(() -> execute(add(1, 1)));
    isBroken(connection::setSavepoint);
    isBroken(
        () -> {
          if (ending.equals("commit()")) {
            connection.commit();
          } else if (ending.equals("setAutoCommit(true)")) {
            connection.setAutoCommit(true);
          } else {
            execute(ending);
          }
        });
    connection.setAutoCommit(false);
    execute(add(2, 1));
    connection.commit();
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void oneThatPlainSqlBeganIsNoDifferent() throws Exception {
    execute("begin");
    breakHalfWay();
    isBroken(() -> execute("commit"));
    execute(add(2, 1));
    assertThat(balances()).isEqualTo("100 101");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "begin"})
  void aRejectedFirstStatementBreaksIt(String begin) throws Exception {
    dep.invoke("forceOpen");
    if (begin.isEmpty()) {
      connection.setAutoCommit(false);
    } else {
      execute(begin);
    }
    isRejected("breaker", () -> execute(add(1, -30)));
    dep.invoke("resetBreaker");
    isBroken(() -> execute(add(2, 30)));
    execute("rollback");
    assertThat(execute("select sum(n) from account")).isEqualTo("200");
  }

  @Test
  void aRejectedBeginWithAStatementDoesNotLetTheRestAutocommit() throws Exception {
    dep.invoke("forceOpen");
    isRejected("breaker", () -> execute("begin; " + add(1, -30)));
    dep.invoke("resetBreaker");
    isBroken(() -> execute(add(2, 30)));
    isBroken(() -> execute("commit"));
    execute(add(2, 1));
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void itStaysBrokenWhenTheAgentIsSwitchedOff() throws Exception {
    connection.setAutoCommit(false);
    breakHalfWay();
    Bean.AGENT.set("Mode", "off");
    isBroken(connection::commit);
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aRollbackToAnEarlierSavepointMendsIt() throws Exception {
    connection.setAutoCommit(false);
    execute(add(2, 7));
    Savepoint before = connection.setSavepoint();
    breakHalfWay();
    if (database.family == Family.SQLITE) {
      assertThatThrownBy(() -> connection.rollback(before))
          .as("an interrupt ends its transaction")
          .isInstanceOf(SQLException.class);
      isBroken(connection::commit);
      return;
    }
    connection.rollback(before);
    connection.commit();
    assertThat(balances()).isEqualTo("100 107");
  }

  @Test
  void itIsAdmittedOnceAndHoldsItsPlaceUntilItEnds() throws Exception {
    Connection other = connect();
    dep.configure("bulkhead.max-concurrent = 1");
    connection.setAutoCommit(false);
    execute(add(1, -30));
    assertThat(hasFreePlace(other)).isFalse();
    assertThat(execute(other, "select 1")).as("on the thread that holds the place").isEqualTo("1");
    dep.invoke("forceOpen");
    Expect.result(Expect.inBackground(() -> execute(add(2, 30))));
    connection.commit();
    assertThat(balances()).isEqualTo("70 130");

    isRejected("breaker", () -> execute("select 1"));
    connection.rollback();
    dep.invoke("resetBreaker");
    assertThat(hasFreePlace(other)).isTrue();
  }

  @Test
  void aPooledThreadSharesThePlaceOnlyWithinTheTaskThatUsedIt() throws Exception {
    Connection other = connect();
    dep.configure("bulkhead.max-concurrent = 1");
    connection.setAutoCommit(false);
    ExecutorService thread = Executors.newSingleThreadExecutor();
    closedAfterwards((AutoCloseable) thread::shutdown);
    assertThat(thread.submit(() -> execute(add(1, 1)) + execute(other, "select 1")).get())
        .endsWith("1");
    isRejected("bulkhead", () -> Expect.result(thread.submit(() -> execute(other, "select 1"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"commit", "rollback", "select 1; commit", ""})
  void everyEndingFreesThePlace(String sql) throws Exception {
    Connection other = connect();
    dep.configure("bulkhead.max-concurrent = 1");
    connection.setAutoCommit(false);
    execute(add(1, 1));
    if (sql.isEmpty()) {
      connection.close();
    } else {
      execute(sql);
    }
    assertThat(hasFreePlace(other)).isTrue();
  }

  @Test
  void oneLeftIdleGivesUpItsPlaceAndStaysAdmitted() throws Exception {
    Connection other = connect();
    dep.configure("bulkhead.max-concurrent = 1, " + WITH_DEADLINE);
    connection.setAutoCommit(false);
    execute(add(1, -30));
    Expect.eventually("the place is free", () -> hasFreePlace(other));
    dep.invoke("forceOpen");
    execute(add(2, 30));
    connection.commit();
    assertThat(balances()).isEqualTo("70 130");
  }

  @Test
  void anApplicationThatSwallowsTheFailureOfSetAutoCommitLosesNoWriteInSilence() throws Exception {
    connection.setAutoCommit(false);
    breakHalfWay();
    isBroken(() -> connection.setAutoCommit(true));
    assertThat(execute("select sum(n) from account")).isEqualTo("200");
    isBroken(() -> execute(add(2, 1)));
    connection.setAutoCommit(true);
    execute(add(2, 5));
    assertThat(balances()).isEqualTo("100 105");
  }

  @Test
  void whatMayHaveCommittedInsideItIsUnknown() throws Exception {
    connection.setAutoCommit(false);
    Statement batch = connection.createStatement();
    for (String sql :
        Arrays.asList(
            add(1, 1) + (database.isMysql() ? "" : " -- first"), "commit", slowAdd(2, 1))) {
      batch.addBatch(sql);
    }
    dep.configure(WITH_DEADLINE);
    if (database.family == Family.MARIADB) {
      // It sends all entries at once, so a cancel could skip one and leave the commit to run.
      dep.configure("cancel-grace = 100ms");
      assertThat(timesOut(SQLException.class, "08006", batch::executeBatch).getMessage())
          .contains("unknown");
      assertThat(balances()).isEqualTo("101 100");
      return;
    }
    timesOut(BatchUpdateException.class, "HY000", batch::executeBatch);
    connection.rollback();
    assertThat(balances()).isEqualTo("101 100");
    if (database != Database.H2_OVER_TCP) {
      timesOut(
          SQLException.class,
          "HY000",
          () -> connection.createStatement().executeUpdate("rollback; " + slowAdd(2, 1)));
    }
  }
}
