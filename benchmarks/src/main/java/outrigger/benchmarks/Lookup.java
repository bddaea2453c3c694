package outrigger.benchmarks;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** A prepared query on a small table. Its key changes, so that H2 cannot reuse its result. */
final class Lookup implements Callable<Object> {
  /** In place of a driver: H2, with a borrow, a prepare and a return for each lookup. */
  static final String POOLED = "HIKARI_CP";

  private static final int ROWS = 64;
  private static final String SQL = "select price from item where id = ?";

  private final PreparedStatement prepared;
  private final @Nullable HikariDataSource pool;
  private int next;

  Lookup(String name) throws Exception {
    Database database = name.equals(POOLED) ? Database.H2 : Database.valueOf(name);
    prepared = database.connectAndFill(ROWS).prepareStatement(SQL);
    pool = name.equals(POOLED) ? new HikariDataSource() : null;
    if (pool != null) {
      pool.setJdbcUrl(database.url);
    }
    database.leaveNetwork(this);
  }

  @Override
  public Object call() throws SQLException {
    if (pool == null) {
      return lookUp(prepared);
    }
    try (Connection borrowed = pool.getConnection();
        PreparedStatement query = borrowed.prepareStatement(SQL)) {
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
