package outrigger.jdbc.mysql;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Proxy;
import java.net.Socket;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/**
 * MariaDB's driver. A session is its client or, in 2.7, its protocol; either may stand for several
 * hosts.
 */
final class MariaDbDialect extends MysqlDialect {
  private static final NamedField PREPARED_BATCH = new NamedField("batchParameters");
  private static final NamedField URL_OF = new NamedField("initialUrl");
  private static final NamedField SETTINGS = new NamedField("conf", "urlParser");
  private static final NamedField SOCKET = new NamedField("socket");
  private static final NamedField STREAM = new NamedField("streamStmt", "activeStreamingResult");
  private static final NamedField CURRENT_CLIENT = new NamedField("currentClient");
  private static final NamedField ONLY_IN_2_7 = new NamedField("urlParser");
  private static final FieldPath BEHIND_PROXY = new FieldPath("listener?.currentProtocol|protocol");
  private static final FieldPath STATUS = new FieldPath("context?.serverStatus");
  private static final FieldPath SERVER_PREPARES = new FieldPath("conf|options.useServerPrepStmts");
  private static final NamedMethod CANCEL = new NamedMethod("cancelCurrentQuery");
  private static final NamedMethod RECONNECTS = new NamedMethod("shouldReconnectWithoutProxy");

  MariaDbDialect() {
    super(
        new Fields(
            "con|connection",
            "client|protocol",
            "sql|sqlQuery",
            "batchQueries",
            "this$0?.connection"));
  }

  @Override
  protected @Nullable String urlOfConnect(@Nullable Object driver, @Nullable Object first)
      throws IllegalAccessException, SQLException {
    if (driver instanceof Driver) {
      return first != null && ((Driver) driver).acceptsURL((String) first) ? (String) first : null;
    }
    return first == null ? null : (String) URL_OF.read(first);
  }

  /** The driver rewrites its URL, so the one that the application gave is kept. */
  @Override
  protected @Nullable Object connected(
      @Nullable Object source, Object made, @Nullable String url, @Nullable Socket socket)
      throws IllegalAccessException {
    return sessionOf((Connection) made);
  }

  @Override
  protected @Nullable String urlOf(Connection connection) throws IllegalAccessException {
    return (String) URL_OF.read(SETTINGS.require(transport(connection)));
  }

  /** In 3.0 {@code clearBatch} forgets the entries of a prepared statement. */
  @Override
  protected void clearBatch(Statement statement) throws ReflectiveOperationException, SQLException {
    statement.clearBatch();
    Object entries = PREPARED_BATCH.existsIn(statement) ? PREPARED_BATCH.read(statement) : null;
    if (entries != null) {
      ((List<?>) entries).clear();
    }
  }

  @Override
  protected boolean isClosed(Connection connection, Object session)
      throws ReflectiveOperationException, SQLException {
    if (!connection.isClosed()) {
      return false;
    }
    Object transport = transport(connection);
    return !ONLY_IN_2_7.existsIn(transport) || !(Boolean) RECONNECTS.require(transport);
  }

  @Override
  protected boolean pipelinesBatches() {
    return true;
  }

  @Override
  protected boolean preparesOnServer(Connection connection, Object session)
      throws IllegalAccessException {
    return SERVER_PREPARES.isSet(connection);
  }

  @Override
  protected boolean isAutoCommit(Connection connection, Object session)
      throws IllegalAccessException {
    return (status(connection) & AUTOCOMMIT) != 0;
  }

  @Override
  long status(Connection connection) throws IllegalAccessException {
    return STATUS.readNumber(transport(connection));
  }

  @Override
  protected boolean isStreaming(Connection connection, Object session)
      throws IllegalAccessException {
    return STREAM.read(transport(connection)) != null;
  }

  @Override
  protected @Nullable Socket socketOf(Connection connection, Object session)
      throws IllegalAccessException {
    return (Socket) SOCKET.read(transport(connection));
  }

  @Override
  protected boolean cancel(Connection connection, Object session, @Nullable Statement statement)
      throws ReflectiveOperationException {
    Object transport = transport(connection);
    CANCEL.call(ONLY_IN_2_7.existsIn(transport) ? transport : connection);
    return true; // once it has returned, an idle connection has forgotten it
  }

  /** The client or protocol that holds the socket in use. */
  private Object transport(Connection connection) throws IllegalAccessException {
    Object transport = requireNonNull(sessionOf(connection));
    while (transport instanceof Proxy) {
      transport = requireNonNull(BEHIND_PROXY.read(Proxy.getInvocationHandler(transport)));
    }
    return CURRENT_CLIENT.existsIn(transport) ? CURRENT_CLIENT.require(transport) : transport;
  }

  @Override
  protected SQLException stopped(Connection connection, boolean byTimeout) {
    return new SQLTimeoutException(
        "Query execution was interrupted", "70100", byTimeout ? 1969 : 1317);
  }
}
