package outrigger.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A lookup by key. The agent is measured by running {@link #plain} under it. */
public class QueryBenchmark {
  /** In place of a driver: H2, with a borrow, a prepare and a return for each lookup. */
  static final String POOLED = "HIKARI_CP";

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
    private static final String LOOKUP = "select price from item where id = ?";

    @Param("H2")
    String database;

    private PreparedStatement prepared;
    private @Nullable HikariDataSource pool;
    private int next;

    @Setup
    public void fill() throws Exception {
      Database chosen = database.equals(POOLED) ? Database.H2 : Database.valueOf(database);
      prepared = chosen.connectAndFill(ROWS).prepareStatement(LOOKUP);
      chosen.leaveNetwork(this::lookUp);
      if (database.equals(POOLED)) {
        pool = new HikariDataSource();
        pool.setJdbcUrl(chosen.url);
      }
    }

    @TearDown
    public void checkAgent() throws JMException {
      AgentCheck.verify(1000);
    }

    Object lookUp() throws SQLException {
      if (pool == null) {
        return lookUp(prepared);
      }
      try (Connection borrowed = pool.getConnection();
          PreparedStatement query = borrowed.prepareStatement(LOOKUP)) {
        return lookUp(query);
      }
    }

    private Object lookUp(PreparedStatement query) throws SQLException {
      query.setInt(1, 1 + (next++ & (ROWS - 1)));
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
    @Param("FAILSAFE")
    Peer peer;

    Callable<Object> guarded;

    @Setup
    public void build(Table table) {
      guarded = peer.guard(table::lookUp);
    }
  }
}
