package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.util.Collections;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;

/** Network drivers that have no hooks of their own. */
@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#generic")
class GenericIT extends Bank {
  @Override
  boolean usesLink() {
    return true;
  }

  @Test
  void everyKindOfCallIsCountedOnceAndTheApplicationKeepsTheDriversObjects() throws Exception {
    Connection other = connect();
    assertThat(other.getClass().getName()).matches("org\\.(hsqldb|apache\\.derby)\\..*");
    other.createStatement().executeUpdate(add(1, 1));
    PreparedStatement prepared = other.prepareStatement(add(1, "?"));
    prepared.setInt(1, 1);
    prepared.executeUpdate();
    prepared.addBatch();
    prepared.addBatch();
    prepared.executeBatch();
    other.setAutoCommit(false);
    assertThat(execute(other, "select count(*) from account")).isEqualTo("2");
    other.commit();
    dep.invoke("forceOpen");
    assertThat(other.isValid(0)).isTrue();
    other.rollback();
    other.close();
    assertThat(dep.counts("Calls", "Attempts", "Successes")).containsOnly(6);
    assertThat(balances()).isEqualTo("104 100");
    assertThat((String[]) Bean.AGENT.get("Instrumented")).contains(database.family.driverClass);
  }

  @Test
  void aLockWaitEndsAtTheDeadlineAndItsOutcomeIsUnknown() throws Exception {
    Connection holder = lock(1);
    // Derby's client has no cancel, so there it ends by the cut.
    boolean cancels = database == Database.HSQLDB;
    dep.configure((cancels ? WITH_DEADLINE : WITH_CUT) + ", retry {}");
    isUnknown(SQLException.class, cancels ? "HY000" : "08006", () -> execute(add(1, 5)));
    holder.commit();
    assertThat(dep.count("Retries")).isZero();
    if (cancels) {
      assertThat(balances()).isEqualTo("100 100");
    }
  }

  @Test
  void aPoolDoesNotLendAConnectionThatDiedOfItsCancel() throws Exception {
    assumeTrue(database == Database.HSQLDB, "only its server ends the session");
    DataSource pool = Pool.TOMCAT.open(database, url, 1, false);
    closedAfterwards(() -> Pool.close(pool));
    Connection holder = lock(1);
    try (Connection borrowed = pool.getConnection()) {
      dep.configure(WITH_DEADLINE);
      isUnknown(SQLException.class, "HY000", () -> execute(borrowed, add(1, 5)));
      Expect.eventually(
          "the session has ended", () -> catchThrowable(borrowed::getAutoCommit) != null);
    }
    holder.commit();
    dep.configure("deadline = 10s");
    assertThat(execute(pool.getConnection(), "values 1")).isEqualTo("1");
  }

  @Test
  void aFrozenNetworkEndsAStatementACommitAndALoginAtTheDeadline() throws Exception {
    Connection other = connect();
    other.setAutoCommit(false);
    execute(other, add(2, 1));
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(
        SQLTimeoutException.class, "08006", () -> execute("select n from account where id = 1"));
    isUnknown(SQLNonTransientConnectionException.class, "08006", other::commit);
    timesOut(SQLTransientConnectionException.class, "08001", this::connect);
  }

  @Test
  void aConnectionThatWasMadeOnTheDriversOwnLoginThreadIsCutToo() throws Exception {
    DriverManager.setLoginTimeout(30); // as HikariCP does
    try {
      connection = connect();
      dep.configure(WITH_CUT);
      link.freeze();
      timesOut(SQLTimeoutException.class, "08006", () -> execute("select n from account"));
      timesOut(SQLTransientConnectionException.class, "08001", this::connect);
    } finally {
      DriverManager.setLoginTimeout(0);
    }
  }

  @Test
  void aFetchHasTheDeadlineAndIsCountedOnlyThen() throws Exception {
    String tables =
        IntStream.range(0, 3)
            .mapToObj(
                i ->
                    "(values "
                        + String.join(", ", Collections.nCopies(40, "(1)"))
                        + ") a"
                        + i
                        + "(n)")
            .collect(Collectors.joining(", "));
    Statement statement = connection.createStatement();
    statement.setFetchSize(10);
    ResultSet rows = statement.executeQuery("select a0.n from " + tables);
    for (int i = 0; i < 25; i++) {
      rows.next();
    }
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(
        SQLTimeoutException.class,
        "08006",
        () -> {
          while (rows.next()) {
            rows.getInt(1);
          }
        });
    assertThat(dep.counts("Calls", "Timeouts")).containsExactly(2, 1);
  }

  @Test
  void aTransactionIsAdmittedOnceAndCannotCommitOnceItIsBroken() throws Exception {
    Connection other = connect();
    dep.configure("bulkhead.max-concurrent = 1");
    connection.setAutoCommit(false);
    execute(add(1, -30));
    assertThat(hasFreePlace(other)).isFalse();
    dep.invoke("forceOpen");
    execute(add(2, 30));
    connection.commit();

    isRejected("breaker", () -> execute(add(1, -30)));
    dep.invoke("resetBreaker");
    isBroken(() -> execute(add(2, 30)));
    isBroken(connection::commit);
    assertThat(hasFreePlace(other)).isTrue();
    assertThat(balances()).isEqualTo("70 130");
  }

  @Test
  void statementsMatchByTheirSql() throws Exception {
    Bean second = Bean.protect(url, "sql = \"id = 2\"");
    connection.prepareStatement(add(2, 1)).execute();
    Statement batch = connection.createStatement();
    batch.addBatch(add(2, 1));
    batch.executeBatch();
    batch.addBatch(add(1, 1));
    batch.executeBatch();
    assertThat(second.count("Calls")).isEqualTo(2);
  }
}
