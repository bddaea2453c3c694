package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Expect;

/** What is particular to MySQL, MariaDB and their drivers. */
@ParameterizedClass
@MethodSource("outrigger.jdbc.Database#mysql")
class MysqlIT extends Bank {
  @Override
  boolean usesLink() {
    return true;
  }

  private void reconnectWith(String newUrl) throws Exception {
    url = newUrl;
    connection = connect();
  }

  @ParameterizedTest
  @ValueSource(strings = {"string", "procedure", "batch"})
  void aTransactionThatWasStoppedInsideACallIsNeitherJoinedNorHalfCommitted(String kind)
      throws Exception {
    List<String> steps = Arrays.asList("start transaction", add(1, -10), add(2, 10), "commit");
    audit("drop procedure if exists transfer");
    audit("create procedure transfer() begin " + String.join("; ", steps) + "; end");
    Statement statement = connection.createStatement();
    for (String step : steps) {
      statement.addBatch(step);
    }
    Connection holder = lock(2);
    boolean cut = kind.equals("batch") && database.family == Family.MARIADB;
    dep.configure(cut ? WITH_CUT : WITH_DEADLINE);
    isUnknown(
        SQLException.class,
        cut ? "08006" : "HY000",
        kind.equals("batch")
            ? statement::executeBatch
            : () -> execute(kind.equals("string") ? String.join("; ", steps) : "call transfer()"));
    holder.rollback();
    dep.configure("deadline = 10s");
    execute(cut ? connect() : connection, add(1, 1000));
    assertThat(balances()).isIn("1100 100", cut ? "1090 110" : "1100 100");
  }

  @Test
  void aResultThatALaterStatementHadToDrainNeverEndsEarlyInSilence() throws Exception {
    assumeTrue(database.family == Family.MARIADB, "Connector/J refuses the later statement");
    Statement streaming = connection.createStatement();
    streaming.setFetchSize(2);
    ResultSet rows =
        streaming.executeQuery(
            "select repeat('x', 20000), sleep(if(seq > 20, 120, 0)) from seq_1_to_50");
    rows.next();
    dep.configure(WITH_DEADLINE);
    timesOut(SQLTimeoutException.class, "08006", () -> execute("select 1"));
    assertThatThrownBy(
            () -> {
              while (rows.next()) {
                rows.getString(1);
              }
            })
        .isInstanceOf(SQLException.class);
  }

  @Test
  void aStreamedProcedureThatIsLateIsCutAndUnknown() throws Exception {
    audit("drop procedure if exists report");
    String rows =
        String.join(" union all ", Collections.nCopies(9, "select repeat('x', 20000), 0"));
    audit(
        "create procedure report() begin "
            + add(1, 5)
            + "; "
            + rows
            + " union all select 'x', sleep(120); do sleep(120); end");
    Statement streaming = connection.createStatement();
    streaming.setFetchSize(database.family == Family.MARIADB ? 1 : Integer.MIN_VALUE);
    dep.configure(WITH_DEADLINE);
    isUnknown(
        SQLException.class,
        "08006",
        () -> {
          ResultSet result = streaming.executeQuery("call report()");
          while (result.next()) {
            result.getString(1);
          }
          streaming.getMoreResults();
        });
  }

  @Test
  void aKilledSelectNeverGivesItsWrongValue() throws Exception {
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> execute("select sleep(120)"));
    isCancelled(() -> execute("# a comment\n(select benchmark(10000000000, md5('x')))"));
    assertThat(execute("select 1")).isEqualTo("1");
  }

  @Test
  void aSelectWhoseFunctionHasWrittenIsNotCalledCancelled() throws Exception {
    audit("drop function if exists pay_once");
    audit(
        "create function pay_once() returns int deterministic begin "
            + add(1, 5)
            + "; return 1; end");
    dep.configure("deadline = 100ms");
    link.freezeExisting();
    Future<Throwable> call =
        Expect.inBackground(() -> catchThrowable(() -> execute("select pay_once()")));
    Expect.eventually("a kill has found nothing to stop", () -> link.connections() > 2);
    link.thaw();
    assertThat(call.get())
        .satisfiesAnyOf(
            error ->
                assertThat(error)
                    .isNotInstanceOf(SQLTransientException.class)
                    .hasMessageContaining("unknown"),
            error -> assertThat(balances()).isEqualTo("100 100"));
  }

  @Test
  void anErrorInAutocommitOpensNoTransactionAndIsNoFailure() throws Exception {
    Connection other = connect();
    dep.configure("bulkhead.max-concurrent = 1, breaker.consecutive-failures = 1");
    assertThatThrownBy(() -> execute("signal sqlstate '45000'")).isInstanceOf(SQLException.class);
    assertThatThrownBy(() -> execute("insert into account (n) values (1)"))
        .isInstanceOf(SQLException.class);
    assertThat(hasFreePlace(other)).isTrue();
    dep.invoke("forceOpen");
    isRejected("breaker", () -> execute(add(1, 5)));
    dep.invoke("resetBreaker");
    execute(add(2, 1));
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void aWriteAfterTheServerHasEndedTheTransactionIsUnknownWhenItIsCut() throws Exception {
    execute("begin");
    assertThatThrownBy(() -> execute("create table account (commits_before_it_fails int)"))
        .isInstanceOf(SQLException.class);
    dep.configure(WITH_CUT);
    link.freeze();
    isUnknown(SQLNonTransientConnectionException.class, "08006", () -> execute(add(1, 5)));
  }

  @Test
  void aPingOpensNoTransaction() throws Exception {
    connection.isValid(1);
    execute("/* ping */ select 1");
    dep.configure(WITH_CUT);
    link.freeze();
    isUnknown(SQLNonTransientConnectionException.class, "08006", () -> execute(add(1, 5)));
  }

  @Test
  void autocommitThatSqlSwitchedOffIsATransactionToo() throws Exception {
    dep.invoke("forceOpen");
    execute("SET @@session.autocommit = 0");
    isRejected("breaker", () -> execute(add(1, -30)));
    dep.invoke("resetBreaker");
    isBroken(() -> execute(add(2, 30)));
    execute("rollback");
    execute(add(1, -30));
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> execute(slowAdd(2, 30)));
    isBroken(() -> execute("set autocommit = 1"));
    isBroken(() -> execute("create table commits_first (n int)"));
    isBroken(() -> connection.setAutoCommit(true));
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aCancelledBatchOfSingleStatementsGoesNoFurther() throws Exception {
    assumeTrue(
        database.family == Family.CONNECTOR_J, "MariaDB's driver has sent every entry by then");
    reconnectWith(url.replace("allowMultiQueries=true", "allowMultiQueries=false"));
    PreparedStatement batch = connection.prepareStatement(add(1, "1 + sleep(?)"));
    for (int i = 0; i < 20_000; i++) {
      batch.setInt(1, i == 2 ? 120 : 0);
      batch.addBatch();
    }
    dep.configure(WITH_DEADLINE);
    int[] counts =
        timesOut(BatchUpdateException.class, "HY000", batch::executeBatch).getUpdateCounts();
    assertThat(IntStream.of(counts).filter(count -> count == 1)).hasSize(2);
    assertThat(balances()).isEqualTo("102 100");
  }

  @Test
  void theApplicationsOwnCancelGetsPastTheBreakerAndTheBulkheadUncounted() throws Exception {
    String sleeping =
        "select count(*) from information_schema.processlist where state = 'User sleep' and id = "
            + execute("select connection_id()");
    dep.invoke("resetCounters");
    dep.configure("bulkhead.max-concurrent = 1");
    Statement statement = connection.createStatement();
    Future<Throwable> write =
        Expect.inBackground(() -> catchThrowable(() -> statement.execute(slowAdd(1, 5))));
    Expect.eventually("it is in flight", () -> dep.count("InFlight") == 1);
    Expect.eventually("it is running", () -> audit(sleeping).equals("1"));
    dep.invoke("forceOpen");
    statement.cancel();
    assertThat(write.get()).isInstanceOf(SQLException.class).hasMessageNotContaining("outrigger");
    assertThat(dep.count("Calls")).isEqualTo(1);
  }

  @Test
  void statementsThatTheServerPreparesHaveTheDeadline() throws Exception {
    reconnectWith(
        url.replace("allowMultiQueries=true", "useServerPrepStmts=true&useCursorFetch=true"));
    dep.invoke("resetCounters");
    PreparedStatement read =
        connection.prepareStatement("select repeat('x', 9000000 * ?) from account");
    read.setInt(1, 0);
    read.execute();
    assertThat(dep.count("Calls")).isEqualTo(1);
    dep.configure(WITH_DEADLINE);
    isCancelled(connection.prepareStatement(slowAdd(1, 5))::execute);
    if (database.family == Family.CONNECTOR_J) {
      read.setFetchSize(1);
      ResultSet cursor = read.executeQuery();
      dep.configure(WITH_CUT);
      link.freeze();
      timesOut(SQLTimeoutException.class, "08006", cursor::next);
    }
  }

  @Test
  void aDriverThatReconnectsDoesNotOutliveTheDeadlineAndRecoversAfterwards() throws Exception {
    boolean byFailover = database.family == Family.MARIADB && database != Database.MARIADB_2_7;
    reconnectWith(
        byFailover
            ? url.replace("mariadb:", "mariadb:sequential:") + "&transactionReplay=true"
            : url + "&autoReconnect=true");
    dep.configure(WITH_CUT);
    link.freeze();
    isUnknown(SQLNonTransientConnectionException.class, "08006", () -> execute(add(1, 5)));
    timesOut(SQLTransientConnectionException.class, "08001", this::connect);
    link.thaw();
    dep.configure("deadline = 10s");
    Expect.eventually("it works again", () -> catchThrowable(() -> execute("select 1")) == null);
    assertThat(balances()).isIn("100 100", "105 100");
  }

  @ParameterizedTest
  @ValueSource(strings = {"loadbalance:", "replication:"})
  void everyKindOfUrlWithSeveralHostsIsProtected(String kind) throws Exception {
    String host = "127.0.0.1:" + link.port();
    reconnectWith(database.url(host + "," + host).replace("://", ":" + kind + "//"));
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> execute(slowAdd(1, 5)));
    assertThat(execute("select sum(n) from account")).isEqualTo("200");
  }

  @Test
  void aBrokenTransactionStaysBrokenThroughAFailover() throws Exception {
    String hosts =
        "127.0.0.1:"
            + link.port()
            + ","
            + database.host.address().getHostString()
            + ":"
            + database.host.address().getPort();
    reconnectWith(
        database.url(hosts).replace("mariadb:", "mariadb:sequential:") + "&failOverReadOnly=false");
    connection.setAutoCommit(false);
    execute(add(1, -30));
    dep.configure(WITH_CUT);
    link.freeze();
    timesOut(SQLTimeoutException.class, "08006", () -> execute(add(2, 30)));
    assertThatThrownBy(() -> execute(add(2, 30))).isInstanceOf(SQLException.class);
    assertThatThrownBy(connection::commit).isInstanceOf(SQLException.class);
    link.thaw();
    assertThat(balances()).isEqualTo("100 100");
  }
}
