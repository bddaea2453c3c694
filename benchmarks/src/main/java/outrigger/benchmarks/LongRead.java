package outrigger.benchmarks;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;

/** A million narrow rows, read in the way by which each driver avoids holding them all. */
final class LongRead implements Callable<Object> {
  static final int ROWS = 1_000_000;

  private final Statement statement;

  LongRead(Database database) throws Exception {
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
    database.leaveNetwork(this);
  }

  @Override
  public Object call() throws SQLException {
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
