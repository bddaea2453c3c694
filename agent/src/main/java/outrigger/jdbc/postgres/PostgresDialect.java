package outrigger.jdbc.postgres;

import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.jdbc.Dialect;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** pgjdbc, whose session is its query executor. */
final class PostgresDialect implements Dialect {
  private static final NamedField CONNECTION = new NamedField("connection");
  private static final NamedField URL_OF_CONNECTION = new NamedField("creatingURL");
  private static final NamedField AUTO_COMMIT = new NamedField("autoCommit");
  private static final NamedField QUERY_EXECUTOR = new NamedField("queryExecutor");
  private static final NamedField TRANSACTION_STATE = new NamedField("transactionState");
  private static final NamedField STREAM = new NamedField("pgStream");
  private static final NamedField SOCKET = new NamedField("connection");
  private static final NamedField PREPARED_QUERY = new NamedField("preparedQuery");
  private static final NamedField BATCH = new NamedField("batchStatements");
  private static final NamedMethod NATIVE_SQL = new NamedMethod("getNativeSql");
  private static final NamedField KEY = new NamedField("key");
  private static final NamedField SQL = new NamedField("sql");
  private static final NamedField CONNECTION_WARNING = new NamedField("firstWarning");
  private static final NamedMethod SEND_QUERY_CANCEL = new NamedMethod("sendQueryCancel");
  private static final NamedMethod SERVER_MESSAGE = new NamedMethod("getServerErrorMessage");
  private static final NamedMethod ROUTINE = new NamedMethod("getRoutine");

  @Override
  public @Nullable String urlOfConnect(Object driver, @Nullable Object url) {
    return url instanceof String && ((String) url).startsWith("jdbc:postgresql:")
        ? (String) url
        : null;
  }

  @Override
  public String urlOf(Connection connection) throws IllegalAccessException {
    return (String) URL_OF_CONNECTION.require(connection);
  }

  @Override
  public @Nullable Connection connectionOf(Statement statement) throws IllegalAccessException {
    return (Connection) CONNECTION.read(statement);
  }

  @Override
  public @Nullable Object sessionOf(Connection connection) throws IllegalAccessException {
    return QUERY_EXECUTOR.read(connection);
  }

  @Override
  public @Nullable String sqlOf(PreparedStatement statement) throws IllegalAccessException {
    Object key = KEY.read(PREPARED_QUERY.require(statement));
    return key == null || key instanceof String ? (String) key : (String) SQL.read(key);
  }

  @Override
  public List<String> entriesOf(Statement statement) throws ReflectiveOperationException {
    List<?> queries = (List<?>) BATCH.read(statement);
    List<String> entries = new ArrayList<>();
    for (int i = 0; queries != null && i < queries.size(); i++) {
      entries.add((String) NATIVE_SQL.require(queries.get(i)));
    }
    return entries;
  }

  @Override
  public boolean isClosed(Connection connection) throws SQLException {
    return connection.isClosed();
  }

  @Override
  public boolean isAutoCommit(Connection connection, Object session) throws IllegalAccessException {
    return AUTO_COMMIT.isSet(connection);
  }

  @Override
  public boolean hasOpenTransaction(Object session) throws IllegalAccessException {
    return !((Enum<?>) TRANSACTION_STATE.require(session)).name().equals("IDLE");
  }

  @Override
  public Socket socketToCut(Object session) throws IllegalAccessException {
    return (Socket) SOCKET.require(STREAM.require(session));
  }

  /** Not {@code Statement.cancel}: its caller would wait for it, and it fails after a cut. */
  @Override
  public boolean cancel(Object session, @Nullable Statement statement)
      throws ReflectiveOperationException {
    SEND_QUERY_CANCEL.call(session);
    return true; // it returns once the server has signalled, and an idle session ignores that
  }

  /** A cancel ends the wait for a synchronous standby with a warning, and the commit returns. */
  @Override
  public boolean isUnconfirmed(Connection connection, @Nullable Statement statement)
      throws ReflectiveOperationException, SQLException {
    SQLWarning last =
        statement != null
            ? statement.getWarnings()
            : (SQLWarning) CONNECTION_WARNING.read(connection);
    while (last != null && last.getNextWarning() != null) {
      last = last.getNextWarning();
    }
    if (last == null || !last.getClass().getName().endsWith(".PSQLWarning")) {
      return false;
    }
    return "SyncRepWaitForLSN".equals(ROUTINE.call(SERVER_MESSAGE.require(last)));
  }
}
