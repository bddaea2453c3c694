package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.sql.SQLTransientConnectionException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Link;

/** The base of the JDBC tests: two accounts of 100 each. */
abstract class Bank {
  static final int DEADLINE = 300;
  static final String WITH_DEADLINE = "deadline = " + DEADLINE + "ms";

  static final String WITH_CUT = WITH_DEADLINE + ", cancel-grace = 100ms";

  @Parameter(0)
  Database database;

  Link link;
  String url;
  Bean dep;
  Connection connection;

  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private Connection auditor;

  /** Whether the application reaches the database through {@link #link}. */
  boolean usesLink() {
    return false;
  }

  @BeforeEach
  void openAccounts() throws Exception {
    auditor = closedAfterwards(database.connect(database.url()));
    catchThrowable(() -> execute(auditor, "drop table account")); // Derby has no "if exists"
    execute(auditor, "create table account (id int primary key, n int)");
    execute(auditor, "insert into account values (1, 100), (2, 100)");
    link = usesLink() ? database.host.link() : null;
    url = link == null ? database.url() : database.url(link.port());
    connection = connect();
    // The grace is long, so that a busy machine does not turn a cancel into a cut.
    dep = Bean.protect(url, "cancel-grace = 5s");
  }

  @AfterEach
  void closeAll() throws Exception {
    Throwable stuck =
        catchThrowable(
            () ->
                Expect.eventually(
                    "no call is in flight", () -> dep == null || dep.count("InFlight") == 0));
    if (link != null) {
      link.close();
    }
    Bean.AGENT.invoke("clearOverrides");
    for (AutoCloseable resource : resources) {
      catchThrowable(resource::close); // a connection that was cut may complain
    }
    assertThat(stuck).isNull();
  }

  <T extends AutoCloseable> T closedAfterwards(T resource) {
    resources.push(resource);
    return resource;
  }

  Connection connect() throws Exception {
    return closedAfterwards(database.connect(url));
  }

  /** Holds the lock on an account until the connection that it gives ends its transaction. */
  Connection lock(int account) throws Exception {
    Connection holder = closedAfterwards(database.connect(database.url()));
    holder.setAutoCommit(false);
    execute(holder, add(account, 0));
    return holder;
  }

  /** Whether a caller on another thread and connection finds a place. */
  static boolean hasFreePlace(Connection other) throws Exception {
    return Expect.inBackground(
                () -> catchThrowable(() -> execute(other, "select 1 from account where id = 0")))
            .get()
        == null;
  }

  static void isUnknown(Class<? extends SQLException> type, String state, ThrowingCallable call) {
    assertThat((Throwable) timesOut(type, state, call))
        .isNotInstanceOf(SQLTransientException.class)
        .hasMessageContaining("unknown");
  }

  static String add(int account, Object amount) {
    return "update account set n = n + " + amount + " where id = " + account;
  }

  String slowAdd(int account, int amount) {
    return add(account, amount + " + " + database.family.slowZero);
  }

  /** Gives the first value of the result, if there is one. */
  static String execute(Connection on, String sql) throws SQLException {
    try (Statement statement = on.createStatement()) {
      if (!statement.execute(sql)) {
        return null;
      }
      ResultSet rows = statement.getResultSet();
      return rows.next() ? rows.getString(1) : null;
    }
  }

  String execute(String sql) throws SQLException {
    return execute(connection, sql);
  }

  /** Asks on a connection that the test has not touched, with the agent out of the way. */
  String audit(String sql) throws SQLException {
    dep.set("Mode", "off");
    try {
      return execute(auditor, sql);
    } finally {
      dep.set("Mode", "enforce");
    }
  }

  String balances() throws SQLException {
    return audit("select n from account where id = 1")
        + " "
        + audit("select n from account where id = 2");
  }

  static <T extends SQLException> T timesOut(Class<T> type, String state, ThrowingCallable call) {
    T error = Expect.endsAfter(DEADLINE, type, "deadline of " + DEADLINE + "ms", call);
    assertThat(error.getSQLState()).isEqualTo(state);
    return error;
  }

  static void isCancelled(ThrowingCallable call) {
    timesOut(SQLTimeoutException.class, "57014", call);
  }

  static void isRejected(String policy, ThrowingCallable call) {
    assertThat(Expect.refused(SQLTransientConnectionException.class, policy, call).getSQLState())
        .isEqualTo("53000");
  }

  static void isBroken(ThrowingCallable call) {
    assertThat(Expect.refused(SQLTransactionRollbackException.class, "broke", call).getSQLState())
        .isEqualTo("40000");
  }
}
