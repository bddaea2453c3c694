package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;

/** An operator's view of statements, with no rule or in shadow mode. */
@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#known")
class AbortIT extends Bank {
  private Future<String> stuckIn(String sql) {
    Future<String> stuck = Expect.inBackground(() -> execute(sql));
    Expect.eventually("it has run a while", () -> dep.count("OldestCallMillis") > 200);
    return stuck;
  }

  @Test
  void anAbortCancelsTheStatementBreaksItsTransactionAndSparesTheNext() throws Exception {
    connection.setAutoCommit(false);
    execute(add(1, -30));
    Future<String> stuck = stuckIn(slowAdd(2, 4711));

    assertThat(Bean.calls())
        .contains("statement", "waiting for the database", "Bank.execute(")
        .doesNotContain("n + 4711");
    assertThat(dep.abortCalls(100)).isEqualTo(1);

    Expect.refused(SQLTimeoutException.class, "aborted", () -> Expect.result(stuck));
    isBroken(connection::commit);
    execute(add(2, 1));
    connection.commit();
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void whereThreadsOverlapOnAConnectionAnAbortCutsItSoThatNoHalfCommits() throws Exception {
    assumeTrue(database.isPostgres() || database.isMysql(), "it has a server to stop");
    connection.setAutoCommit(false);
    execute(add(1, -30));
    Statement second = connection.createStatement();
    Future<String> running = stuckIn(slowAdd(2, 30));
    Future<Boolean> waiting = Expect.inBackground(() -> second.execute(add(2, 1)));
    Expect.eventually("both are in flight", () -> dep.count("InFlight") == 2);

    dep.abortCalls(0);

    assertThatThrownBy(() -> Expect.result(running)).isInstanceOf(SQLException.class);
    assertThatThrownBy(() -> Expect.result(waiting)).isInstanceOf(SQLException.class);
    assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aShadowCountsALateStatementWhileItStillRunsAndItCanStillBeAborted() throws Exception {
    dep.configure("mode = shadow, deadline = 100ms");
    Future<String> stuck = stuckIn(slowAdd(2, 30));

    Expect.eventually("it is counted", () -> dep.count("WouldHaveTimedOut") == 1);
    assertThat(stuck).isNotDone();

    dep.abortCalls(0);
    Expect.refused(SQLTimeoutException.class, "aborted", () -> Expect.result(stuck));
    assertThat(dep.count("WouldHaveTimedOut")).isEqualTo(1);
  }

  @Test
  void aShadowTransactionHoldsItsPlaceAndRefusesNobody() throws Exception {
    Connection other = connect();
    dep.configure("mode = shadow, bulkhead.max-concurrent = 1");
    connection.setAutoCommit(false);
    execute(add(1, -30));

    assertThat(hasFreePlace(other)).isTrue();
    long rejected = dep.count("WouldHaveRejected");
    execute(add(2, 30));
    connection.commit();
    assertThat(hasFreePlace(other)).isTrue();

    assertThat(dep.count("WouldHaveRejected")).isEqualTo(rejected).isEqualTo(1);
    assertThat(balances()).isEqualTo("70 130");
  }
}
