package outrigger.jdbc;

import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLRecoverableException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;

/**
 * A driver with nothing in its name to give it away, and with Oracle's habits: it waits for rows in
 * a selector, and commits when it is closed.
 */
class Homespun implements Driver {
  /** What its connections were asked to do. */
  final List<String> asked = new CopyOnWriteArrayList<>();

  @Override
  public Connection connect(String url, Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    try {
      SocketChannel channel =
          SocketChannel.open(
              new InetSocketAddress("127.0.0.1", URI.create(url.substring(5)).getPort()));
      channel.configureBlocking(false);
      return connectionOver(channel);
    } catch (IOException e) {
      throw new SQLException("cannot connect", "08001", e);
    }
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith("jdbc:homespun:");
  }

  private Connection connectionOver(SocketChannel channel) {
    return proxy(
        Connection.class,
        (self, method, arguments) -> {
          asked.add(method.getName());
          switch (method.getName()) {
            case "createStatement":
              return proxy(
                  Statement.class,
                  (statement, call, sql) ->
                      call.getName().equals("executeQuery") ? rowsOf(statement, channel) : null);
            case "getAutoCommit":
              return true;
            case "getHoldability":
              return ResultSet.CLOSE_CURSORS_AT_COMMIT;
            default:
              return null;
          }
        });
  }

  private static ResultSet rowsOf(Object statement, SocketChannel channel) {
    return proxy(
        ResultSet.class,
        (self, method, arguments) ->
            method.getName().equals("next") ? awaitRow(channel) : statement);
  }

  private static Object awaitRow(SocketChannel channel) throws SQLException {
    try (Selector selector = Selector.open()) {
      channel.register(selector, SelectionKey.OP_READ);
      selector.select();
      if (channel.read(ByteBuffer.allocate(1)) < 0) {
        throw new EOFException();
      }
      return true;
    } catch (IOException e) {
      throw new SQLRecoverableException(e);
    }
  }

  static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Homespun.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
