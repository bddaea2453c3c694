package outrigger.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import javax.management.JMException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A lookup by key in an in-memory H2 table. The agent is measured by running {@link #plain} under
 * it.
 */
public class QueryBenchmark {
  @Benchmark
  public Object plain(Table table) throws SQLException {
    return table.lookUp();
  }

  @Benchmark
  public Object peer(GuardedTable table) throws Exception {
    return table.guarded.call();
  }

  /** A small table, and a prepared query whose key changes so that H2 cannot reuse its result. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init")
  public static class Table {
    private static final int ROWS = 64;

    private PreparedStatement query;
    private int next;

    @Setup
    public void fill() throws SQLException {
      Connection connection = DriverManager.getConnection("jdbc:h2:mem:benchmark");
      try (Statement statement = connection.createStatement()) {
        statement.execute("create table item (id int primary key, price int)");
        statement.execute("insert into item select x, x from system_range(0, " + ROWS + ")");
      }
      query = connection.prepareStatement("select price from item where id = ?");
    }

    @TearDown
    public void checkAgent() throws JMException {
      AgentCheck.verify();
    }

    Object lookUp() throws SQLException {
      query.setInt(1, next++ & (ROWS - 1));
      try (ResultSet rows = query.executeQuery()) {
        rows.next();
        return rows.getInt(1);
      }
    }
  }

  /** The same lookup inside one peer's policies. */
  @State(Scope.Thread)
  @SuppressWarnings("NullAway.Init")
  public static class GuardedTable {
    @Param({"RESILIENCE4J", "FAILSAFE", "SENTINEL"})
    Peer peer;

    Callable<Object> guarded;

    @Setup
    public void build(Table table) {
      guarded = peer.guard(table::lookUp);
    }
  }
}
