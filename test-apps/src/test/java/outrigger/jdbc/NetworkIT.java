package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Listener;

@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#networked")
class NetworkIT extends Bank {
  @Override
  boolean usesLink() {
    return true;
  }

  @Test
  void aWriteOnAFrozenNetworkIsUnknownAndNeverRepeated() throws Exception {
    dep.configure(WITH_CUT + ", retry {}");
    PreparedStatement write = connection.prepareStatement(add(1, 5));
    link.freezeExisting();
    assertThat(
            timesOut(SQLNonTransientConnectionException.class, "08006", write::execute)
                .getMessage())
        .contains("unknown");
    link.thaw();
    Thread.sleep(200); // lets the orphaned write land
    assertThat(balances()).isIn("100 100", "105 100");
    assertThat(connection.isValid(1)).isFalse();
  }

  @Test
  void aPlainReadOnAFrozenNetworkCannotHaveCommitted() throws Exception {
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(SQLTimeoutException.class, "08006", () -> execute("select n from account"));
  }

  @Test
  void aCutTransactionStaysBroken() throws Exception {
    connection.setAutoCommit(false);
    execute(add(1, -30));
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(SQLTimeoutException.class, "08006", () -> execute(add(2, 30)));
    link.thaw();
    catchThrowable(connection::rollback);
    isBroken(connection::commit);
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aCutCommitIsUnknown() throws Exception {
    connection.setAutoCommit(false);
    execute(add(1, -30));
    dep.configure(WITH_CUT);
    Statement later = connection.createStatement();
    link.freeze();
    isUnknown(SQLNonTransientConnectionException.class, "08006", connection::commit);
    Expect.refused(SQLNonTransientConnectionException.class, "unknown", connection::commit);
    assertThatThrownBy(() -> later.execute(add(1, 1)))
        .isInstanceOf(SQLException.class)
        .isNotInstanceOf(SQLTransientException.class);
  }

  @Test
  void rollbackAndValidationHaveTheDeadlineAndAreNotCounted() throws Exception {
    Connection idle = connect();
    connection.setAutoCommit(false);
    execute(add(1, -30));
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(SQLTimeoutException.class, "08006", connection::rollback);
    assertThat(idle.isValid(0)).isFalse();
    assertThat(dep.counts("Calls", "Timeouts")).containsExactly(2, 0);
  }

  @Test
  void aWriteThatOutrunsItsCancelIsReportedAsDone() throws Exception {
    assumeFalse(database.family == Family.H2, "H2 keeps a cancel that misses");
    dep.configure("deadline = 100ms");
    link.freezeExisting();
    Future<Throwable> write = Expect.inBackground(() -> catchThrowable(() -> execute(add(1, 5))));
    Expect.eventually("a cancel has found nothing to stop", () -> link.connections() > 2);
    link.thaw();
    assertThat(balancesAfter(write)).isEqualTo(write.get() == null ? "105 100" : "100 100");
    assertThat(execute("select 1")).isEqualTo("1");
  }

  @Test
  void aCancelThatHangsCostsTheConnectionAndNotTheResult() throws Exception {
    assumeFalse(database.family == Family.H2, "H2 does not wait for its cancel");
    dep.configure("deadline = 100ms, cancel-grace = 1s");
    link.freezeNew();
    assertThat(
            connection
                .createStatement()
                .executeUpdate(
                    add(
                        1,
                        database.isPostgres()
                            ? "5 * (select count(*) from pg_sleep(0.4))"
                            : "5 + sleep(0.4)")))
        .isEqualTo(1);
    link.thaw();
    assertThat(balances()).isEqualTo("105 100");
    assertThat(connection.isValid(1)).isFalse();
  }

  @Test
  void aHungLoginEndsAtTheDeadlineWhateverTheLoginTimeout() throws Exception {
    dep.configure(WITH_DEADLINE);
    link.freeze();
    timesOut(SQLTransientConnectionException.class, "08001", this::connect);
    if (database.isPostgres()) {
      timesOut(
          SQLTransientConnectionException.class,
          "08001",
          () -> database.connect(url + "&loginTimeout=30"));
      assertThatThrownBy(() -> database.connect(url + "&loginTimeout=0.1"))
          .hasMessageNotContaining("outrigger");
    }
  }

  @Test
  void refusedConnectsAreRetriedAndOpenTheBreaker() throws Exception {
    assumeFalse(
        database.family == Family.H2, "H2 takes seconds over a refusal, repeating it by itself");
    url = database.url(Listener.freePort());
    dep = Bean.protect(url, "retry.backoff.max = 5ms, breaker.consecutive-failures = 1");
    assertThatThrownBy(this::connect)
        .isInstanceOf(SQLException.class)
        .hasMessageNotContaining("outrigger");
    assertThat(dep.counts("Calls", "Attempts", "BreakerOpenings")).containsExactly(1, 3, 1);
  }

  @Test
  void theApplicationsOwnQueryTimeoutDoesNotKeepItsThreadOnAFrozenNetwork() throws Exception {
    Statement statement = connection.createStatement();
    statement.setQueryTimeout(1);
    dep.configure("deadline = 1200ms, cancel-grace = 100ms");
    link.freeze();
    Expect.endsAfter(
        1200, SQLTimeoutException.class, "deadline", () -> statement.execute("select 1"));
  }

  @Test
  void aPrepareOnTheServerHasTheDeadline() {
    assumeTrue(database.family == Family.H2, "the others prepare when they execute");
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(SQLTimeoutException.class, "08006", () -> connection.prepareStatement("select 1"));
  }

  @Test
  void changingTheIsolationHasTheDeadline() {
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(
        SQLTimeoutException.class,
        "08006",
        () -> connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE));
    assertThat(dep.count("Calls")).isZero();
  }

  private String balancesAfter(Future<?> write) throws Exception {
    write.get();
    return balances();
  }
}
