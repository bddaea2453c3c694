package outrigger.benchmarks;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.management.JMException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A million narrow rows, read in the way by which each driver avoids holding them all. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class RowsBenchmark {
  private static final int ROWS = 1_000_000;

  @Param("H2")
  Database database;

  private Statement statement;

  @Setup
  public void fill() throws Exception {
    Connection connection = database.connectAndFill(ROWS);
    connection.setAutoCommit(false);
    statement = connection.createStatement();
    // Both MySQL drivers then take one row at a time, which is the worst case for the agent.
    statement.setFetchSize(
        switch (database) {
          case CONNECTOR_J -> Integer.MIN_VALUE;
          case MARIADB -> 1;
          default -> 100;
        });
    database.leaveNetwork(this::read);
  }

  @TearDown
  public void checkAgent() throws JMException {
    AgentCheck.verify(10);
  }

  @Benchmark
  @OperationsPerInvocation(ROWS)
  public long read() throws SQLException {
    long sum = 0;
    try (ResultSet rows = statement.executeQuery("select price from item")) {
      while (rows.next()) {
        sum += rows.getInt(1);
      }
    }
    if (sum != ROWS * (ROWS + 1L) / 2) {
      throw new IllegalStateException("rows were lost");
    }
    return sum;
  }
}
