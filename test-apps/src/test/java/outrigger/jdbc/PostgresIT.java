package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.concurrent.Future;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import servers.LocalServer;

/** What only a real PostgreSQL server can show. */
@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#postgres")
class PostgresIT extends Bank {
  @Test
  void aCancelledWaitForReplicationIsUnknown() throws Exception {
    execute("set synchronous_commit = on");
    dep.configure(WITH_DEADLINE);
    assertThat(timesOut(SQLException.class, "HY000", () -> execute(add(1, 5))).getMessage())
        .contains("unknown");
    connection.setAutoCommit(false);
    execute(add(2, 5));
    assertThat(timesOut(SQLException.class, "HY000", connection::commit).getMessage())
        .contains("unknown");
  }

  @Test
  void aCancelledCommitCannotBeRepeatedIntoASuccess() throws Exception {
    execute(
        "create or replace function nap() returns trigger language plpgsql as $$ begin perform pg_sleep(60); return null; end $$");
    execute(
        "create constraint trigger nap after update on account initially deferred for each row execute function nap()");
    connection.setAutoCommit(false);
    execute(add(1, 5));
    dep.configure(WITH_DEADLINE);
    isCancelled(connection::commit);
    isBroken(connection::commit);
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aReadThatWaitsItsTurnAfterAFailedSetAutoCommitIsAnOrdinaryCall() throws Exception {
    connection.setAutoCommit(false);
    dep.invoke("forceOpen");
    isRejected("breaker", () -> execute(add(1, 5)));
    dep.invoke("resetBreaker");
    isBroken(() -> connection.setAutoCommit(true));
    dep.configure("deadline = 20s");
    Future<String> running = Expect.inBackground(() -> execute("select 1 from pg_sleep(0.5)"));
    Expect.eventually("it is running", () -> dep.count("InFlight") == 1);
    assertThat(execute("select 2")).isEqualTo("2");
    assertThat(running.get()).isEqualTo("1");
    assertThat(dep.count("Successes")).isEqualTo(2);
  }

  @Test
  void aDiscoveredDatabaseIsNamedWithoutItsPassword() throws Exception {
    Bean.AGENT.invoke("clearOverrides");
    execute("select 1");
    dep = Bean.destination(ObjectName.quote(url.substring(0, url.indexOf('?'))));
    assertThat(dep.count("Calls")).isPositive();
    assertThat(Bean.server().queryNames(new ObjectName("outrigger:*"), null).toString())
        .doesNotContain(LocalServer.PASSWORD);
  }
}
