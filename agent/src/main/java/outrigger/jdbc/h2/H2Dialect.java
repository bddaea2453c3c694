package outrigger.jdbc.h2;

import java.net.Socket;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.jdbc.Dialect;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** H2, whose session is local or remote. Its pooled connection handles share their session. */
final class H2Dialect implements Dialect {
  private static final NamedField URL_OF = new NamedField("url");
  private static final NamedField CONNECTION = new NamedField("conn");
  private static final NamedField SESSION = new NamedField("session");
  private static final NamedField AUTO_COMMIT = new NamedField("autoCommit");
  private static final NamedField COMMAND = new NamedField("command");
  private static final NamedField EXECUTING_COMMAND = new NamedField("executingCommand");
  private static final NamedField SQL = new NamedField("sql");
  private static final NamedField TRANSFERS = new NamedField("transferList");
  private static final NamedField AUTO_RECONNECT = new NamedField("autoReconnect");
  private static final NamedField SOCKET = new NamedField("socket");
  private static final NamedField QUERY_TIMEOUT = new NamedField("queryTimeout");
  private static final NamedField BATCH = new NamedField("batchCommands");
  private static final NamedMethod STOP = new NamedMethod("stop", boolean.class);
  private static final NamedMethod CANCEL = new NamedMethod("cancel");
  private static final NamedMethod SET_QUERY_TIMEOUT =
      new NamedMethod("setQueryTimeout", int.class);

  @Override
  public @Nullable String urlOfConnect(Object source, @Nullable Object first)
      throws IllegalAccessException {
    Object url = source instanceof Driver ? first : URL_OF.read(source);
    return url instanceof String && ((String) url).startsWith("jdbc:h2:") ? (String) url : null;
  }

  /** Triggers and functions get an internal connection. */
  @Override
  public @Nullable String urlOf(Connection connection) throws IllegalAccessException {
    String url = (String) URL_OF.read(connection);
    return url != null && url.startsWith("jdbc:h2:") ? url : null;
  }

  @Override
  public @Nullable Connection connectionOf(Statement statement) throws IllegalAccessException {
    return (Connection) CONNECTION.read(statement);
  }

  @Override
  public @Nullable Object sessionOf(Connection connection) throws IllegalAccessException {
    return SESSION.read(connection);
  }

  @Override
  public @Nullable String sqlOf(PreparedStatement statement) throws IllegalAccessException {
    Object command = COMMAND.read(statement);
    return command == null ? null : (String) SQL.read(command);
  }

  @Override
  public boolean isAutoCommit(Connection connection, Object session) throws IllegalAccessException {
    return AUTO_COMMIT.isSet(session);
  }

  /** BEGIN switches autocommit off until the transaction ends. */
  @Override
  public boolean hasOpenTransaction(Object session) throws IllegalAccessException {
    return !AUTO_COMMIT.isSet(session);
  }

  @Override
  public @Nullable Socket socketToCut(Object session) throws IllegalAccessException {
    List<?> transfers = !isEmbedded(session) ? (List<?>) TRANSFERS.read(session) : null;
    if (transfers == null || transfers.size() != 1) {
      return null; // a cluster would take a cut for the death of a node, and drop it
    }
    AUTO_RECONNECT.write(session, false); // else the driver would run the statement again
    return (Socket) SOCKET.read(transfers.get(0));
  }

  @Override
  public boolean cancel(Object session, @Nullable Statement statement)
      throws ReflectiveOperationException {
    if (isEmbedded(session)) {
      CANCEL.call(session);
      return true;
    }
    Object command = statement == null ? null : EXECUTING_COMMAND.read(statement);
    if (command != null) {
      CANCEL.call(command);
    }
    return command == null; // the server keeps a cancel that misses with its cached command
  }

  /** Setting the timeout clears the time of a cancel. */
  @Override
  public void retractCancels(Object session) throws ReflectiveOperationException {
    if (isEmbedded(session)) {
      SET_QUERY_TIMEOUT.call(session, QUERY_TIMEOUT.require(session));
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public List<String> entriesOf(Statement statement) throws IllegalAccessException {
    Object entries = BATCH.read(statement);
    return entries == null ? Collections.emptyList() : (List<String>) entries;
  }

  /** A command commits its batch with the last entry, and must do so for those that ran. */
  @Override
  public boolean beforeSkippingEntry(Statement statement, Object woven, @Nullable Object isLast)
      throws ReflectiveOperationException {
    boolean ofCommand = statement instanceof PreparedStatement && woven == COMMAND.read(statement);
    if (ofCommand && Boolean.TRUE.equals(isLast)) {
      STOP.call(woven, true);
    }
    return ofCommand || woven == statement;
  }

  @Override
  public boolean commitsBeforeDefinitions() {
    return true;
  }

  @Override
  public boolean isEmbedded(Object session) {
    return !session.getClass().getName().endsWith("Remote");
  }
}
