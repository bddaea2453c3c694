package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Expect;

/**
 * Tellers move money through a pool while the network freezes and cuts, deadlines pass and the
 * breaker opens. They swallow every statement error of the agent's, and commit all the same.
 */
@ParameterizedClass
@MethodSource("setUps")
class TransfersIT extends Bank {
  private static final long SEED = Long.getLong("seed", 20_270_102);
  private static final int ROUNDS = Integer.getInteger("rounds", 10);
  private static final int ACCOUNTS = 6;
  private static final int TELLERS = 8;
  private static final int PLACES = 4;

  private enum Report {
    DONE,
    FAILED,
    UNKNOWN
  }

  @Parameter(1)
  Pool pool;

  private final Map<Integer, Report> reports = new ConcurrentHashMap<>();
  private final AtomicInteger transfers = new AtomicInteger();
  private final AtomicInteger halvesStopped = new AtomicInteger();
  private volatile boolean open = true;
  private DataSource source;

  static Stream<Arguments> setUps() {
    return Stream.of(
        Arguments.of(Database.POSTGRES, Pool.HIKARI),
        Arguments.of(Database.MARIADB, Pool.HIKARI),
        Arguments.of(Database.CONNECTOR_J, Pool.DBCP),
        Arguments.of(Database.POSTGRES, Pool.TOMCAT));
  }

  @Override
  boolean usesLink() {
    return true;
  }

  @Test
  void theBooksAgreeWithEveryReport() throws Exception {
    openBooks();
    source = pool.open(database, url, 6, false);
    closedAfterwards(() -> Pool.close(source));
    source.getConnection().close();
    dep.configure(
        "deadline = 80ms, cancel-grace = 60ms, retry { writes = true }, bulkhead { max-wait = 20ms, max-concurrent = "
            + PLACES
            + " }, breaker { consecutive-failures = 3, open-for = 100ms, probes = 1 }");
    List<Future<?>> tellers = new ArrayList<>();
    for (int i = 0; i < TELLERS; i++) {
      Random random = new Random(SEED + i);
      tellers.add(Expect.inBackground(() -> work(random)));
    }
    troubleTheNetwork(new Random(SEED));
    open = false;
    for (Future<?> teller : tellers) {
      Expect.result(teller);
    }

    link.dropConnections();
    checkBooks();
    assertThat(dep.counts("Timeouts", "BreakerOpenings", "RejectedByBreaker", "RejectedByBulkhead"))
        .as("the troubles all happened")
        .doesNotContain(0);
    assertThat(halvesStopped).as("commits of half a transfer that were stopped").hasPositiveValue();
    checkThatEveryPlaceIsFree();
  }

  private void openBooks() throws SQLException {
    audit("drop table if exists ledger");
    audit("create table ledger (transfer int, account int, amount int)");
    for (int account = 3; account <= ACCOUNTS; account++) {
      audit("insert into account values (" + account + ", 100)");
    }
  }

  private void troubleTheNetwork(Random random) throws Exception {
    for (int round = 0; round < ROUNDS; round++) {
      int before = Collections.frequency(reports.values(), Report.DONE);
      Expect.eventually(
          "transfers work",
          () -> Collections.frequency(reports.values(), Report.DONE) > before + 20);
      if (round % 3 == 0) {
        link.freeze();
      } else {
        link.freezeExisting();
      }
      Thread.sleep(20 + random.nextInt(300));
      if (random.nextBoolean()) {
        link.dropConnections();
      }
      link.thaw();
    }
  }

  private Object work(Random random) throws InterruptedException {
    while (open) {
      int id = transfers.incrementAndGet();
      Report report = Report.FAILED;
      Connection borrowed = null;
      try {
        borrowed = source.getConnection();
        report = transfer(borrowed, id, random);
      } catch (SQLException beforeAnyCommit) {
        Thread.sleep(5);
      } finally {
        if (borrowed != null) {
          catchThrowable(borrowed::close);
        }
      }
      reports.put(id, report);
    }
    return null;
  }

  private Report transfer(Connection teller, int id, Random random) throws SQLException {
    int from = 1 + random.nextInt(ACCOUNTS);
    int to = 1 + (from + random.nextInt(ACCOUNTS - 1)) % ACCOUNTS;
    int amount = 1 + random.nextInt(9);
    if (random.nextInt(5) == 0) {
      teller.setAutoCommit(true);
      return reportOf(
          () ->
              execute(teller, "insert into ledger values (" + id + ", 1, 0), (" + id + ", 2, 0)"));
    }
    teller.setAutoCommit(false);
    String pause = random.nextInt(40) > 0 ? "0" : database.family.slowZero.replace("120", "0.09");
    boolean whole = carelessly(teller, add(from, -amount));
    whole &=
        carelessly(teller, "insert into ledger values (" + id + ", " + from + ", " + -amount + ")");
    whole &= carelessly(teller, add(to, amount + " + 0 * " + pause));
    whole &=
        carelessly(teller, "insert into ledger values (" + id + ", " + to + ", " + amount + ")");
    Report report =
        reportOf(random.nextBoolean() ? teller::commit : () -> teller.setAutoCommit(true));
    if (!whole && report == Report.FAILED) {
      halvesStopped.incrementAndGet();
    }
    return report;
  }

  /** Tells whether it was run. */
  private static boolean carelessly(Connection teller, String sql) throws SQLException {
    try {
      execute(teller, sql);
      return true;
    } catch (SQLException e) {
      if (isAgents(e)) {
        return false;
      }
      catchThrowable(teller::rollback);
      throw e;
    }
  }

  /**
   * An error of the driver's own is definite only where the server has answered with a conflict.
   */
  private static Report reportOf(ThrowingCallable commit) {
    Throwable thrown = catchThrowable(commit);
    if (thrown == null) {
      return Report.DONE;
    }
    assertThat(thrown).isInstanceOf(SQLException.class);
    boolean definite =
        isAgents(thrown)
            ? !thrown.getMessage().contains("unknown")
            : String.valueOf(((SQLException) thrown).getSQLState()).startsWith("40");
    return definite ? Report.FAILED : Report.UNKNOWN;
  }

  private static boolean isAgents(Throwable error) {
    return String.valueOf(error.getMessage()).startsWith("outrigger: ");
  }

  private void checkBooks() throws Exception {
    Connection auditor = closedAfterwards(database.connect(database.url()));
    auditor.setAutoCommit(false);
    execute(
        auditor, "update account set n = n"); // waits for the transactions that lost their tellers
    assertThat(execute(auditor, "select sum(n) from account")).isEqualTo("" + 100 * ACCOUNTS);
    assertThat(
            execute(
                auditor,
                "select count(*) from account a where n != 100 + (select coalesce(sum(amount), 0) from ledger where account = a.id)"))
        .as("accounts that differ from the ledger")
        .isEqualTo("0");
    Map<Integer, Integer> entries = new HashMap<>();
    ResultSet rows =
        auditor
            .createStatement()
            .executeQuery("select transfer, count(*) from ledger group by transfer");
    while (rows.next()) {
      entries.put(rows.getInt(1), rows.getInt(2));
    }
    auditor.commit();
    reports.forEach(
        (id, report) ->
            assertThat(entries.getOrDefault(id, 0))
                .as("the entries of transfer %d, reported as %s, with seed %d", id, report, SEED)
                .isIn(report == Report.FAILED ? 0 : 2, report == Report.DONE ? 2 : 0));
    System.out.println(
        database
            + " through "
            + pool
            + ": "
            + reports.values().stream()
                .collect(
                    Collectors.groupingBy(report -> report, TreeMap::new, Collectors.counting()))
            + ", halves stopped "
            + halvesStopped);
  }

  private void checkThatEveryPlaceIsFree() throws Exception {
    dep.invoke("forceClosed");
    dep.configure("deadline = 20s, bulkhead { max-concurrent = 1, max-wait = 0 }");
    Expect.eventually("the pool has settled", () -> dep.count("InFlight") == 0);
    assertThat(Expect.inBackground(() -> execute(connect(), "select 1")).get()).isEqualTo("1");
  }
}
