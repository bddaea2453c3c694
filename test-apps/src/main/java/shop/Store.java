package shop;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/** The shop's embedded database, with one connection for each worker. */
final class Store {
  private static final String DATABASE = "jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1";
  private static final int PRODUCTS = 100;

  private final Map<Thread, Connection> connections = new ConcurrentHashMap<>();
  private final AtomicLong lastOrder = new AtomicLong();

  Store() throws SQLException {
    try (Statement statement = connection().createStatement()) {
      statement.execute("create table product (id int primary key, name varchar(40), sold int)");
      statement.execute("create table purchase (id bigint primary key, product int, paid boolean)");
      statement.execute(
          "insert into product select x, 'Paddle no. ' || x, 0 from system_range(0, "
              + PRODUCTS
              + ")");
    }
  }

  String anyProduct() throws SQLException {
    try (PreparedStatement query =
        connection().prepareStatement("select name from product where id = ?")) {
      query.setInt(1, ThreadLocalRandom.current().nextInt(PRODUCTS));
      try (ResultSet rows = query.executeQuery()) {
        rows.next();
        return rows.getString(1);
      }
    }
  }

  long placeOrder() throws SQLException {
    long order = lastOrder.incrementAndGet();
    Connection connection = connection();
    connection.setAutoCommit(false);
    try {
      update("insert into purchase values (?1, mod(?1, " + PRODUCTS + "), false)", order);
      update("update product set sold = sold + 1 where id = ?", order % PRODUCTS);
      connection.commit();
    } catch (SQLException e) {
      connection.rollback();
      throw e;
    } finally {
      connection.setAutoCommit(true);
    }
    return order;
  }

  void markPaid(long order) throws SQLException {
    update("update purchase set paid = true where id = ?", order);
  }

  private void update(String sql, long parameter) throws SQLException {
    try (PreparedStatement statement = connection().prepareStatement(sql)) {
      statement.setLong(1, parameter);
      statement.executeUpdate();
    }
  }

  private Connection connection() throws SQLException {
    Connection connection = connections.get(Thread.currentThread());
    if (connection == null) {
      connection = DriverManager.getConnection(DATABASE);
      connections.put(Thread.currentThread(), connection);
    }
    return connection;
  }
}
