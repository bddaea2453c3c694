package outrigger.jdbc.h2;

import static java.util.Objects.requireNonNull;

import java.net.Socket;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.jdbc.JdbcPoint;
import outrigger.jdbc.KnownDialect;
import outrigger.jdbc.Syntax;
import outrigger.jdbc.Trait;
import outrigger.jdbc.TransactionState;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** H2, whose session is local or remote. Its pooled connection handles share their session. */
final class H2Dialect extends KnownDialect {
  private static final NamedField URL_OF = new NamedField("url");
  private static final NamedField SESSION = new NamedField("session");
  private static final NamedField AUTO_COMMIT = new NamedField("autoCommit");
  private static final NamedField COMMAND = new NamedField("command");
  private static final NamedField EXECUTING_COMMAND = new NamedField("executingCommand");
  private static final NamedField TRANSFERS = new NamedField("transferList");
  private static final NamedField AUTO_RECONNECT = new NamedField("autoReconnect");
  private static final NamedField SOCKET = new NamedField("socket");
  private static final NamedField QUERY_TIMEOUT = new NamedField("queryTimeout");
  private static final NamedMethod STOP = new NamedMethod("stop", boolean.class);
  private static final NamedMethod CANCEL = new NamedMethod("cancel");
  private static final NamedMethod SET_QUERY_TIMEOUT =
      new NamedMethod("setQueryTimeout", int.class);

  H2Dialect() {
    super(
        new Fields("conn", "session", "command.sql", "batchCommands", "physicalConn"),
        Syntax.POSTGRES,
        Trait.EXACT_STATE,
        Trait.COMMITS_UNASKED);
  }

  @Override
  protected @Nullable String urlOfConnect(@Nullable Object source, @Nullable Object first)
      throws IllegalAccessException {
    return urlStartingWith(
        "jdbc:h2:", source instanceof Driver ? first : URL_OF.read(requireNonNull(source)));
  }

  /** Triggers and functions get an internal connection. */
  @Override
  protected @Nullable String urlOf(Connection connection) throws IllegalAccessException {
    return urlStartingWith("jdbc:h2:", URL_OF.read(connection));
  }

  /** A closed connection has no session. */
  @Override
  protected boolean isClosed(Connection connection, Object session) {
    return false;
  }

  @Override
  protected boolean isAutoCommit(Connection connection, Object session)
      throws IllegalAccessException {
    return AUTO_COMMIT.isSet(session);
  }

  /** BEGIN switches autocommit off until the transaction ends. */
  @Override
  protected TransactionState transactionState(Connection connection, Object session)
      throws IllegalAccessException {
    return AUTO_COMMIT.isSet(session) ? TransactionState.NONE : TransactionState.OPEN;
  }

  @Override
  protected @Nullable Object sessionOfPart(JdbcPoint point, Object woven)
      throws IllegalAccessException {
    return point == JdbcPoint.FETCH ? SESSION.read(woven) : woven;
  }

  /** So that a prepare, whose hook sees only the session, can be the first thing that it does. */
  @Override
  protected @Nullable Object connected(
      @Nullable Object source, Object made, @Nullable String url, @Nullable Socket socket)
      throws IllegalAccessException {
    return made instanceof Connection ? sessionOf((Connection) made) : null;
  }

  @Override
  protected @Nullable Socket socketOf(Connection connection, Object session)
      throws IllegalAccessException {
    List<?> transfers = !isEmbedded(session) ? (List<?>) TRANSFERS.read(session) : null;
    if (transfers == null || transfers.size() != 1) {
      return null; // a cluster would take a cut for the death of a node, and drop it
    }
    return (Socket) SOCKET.read(transfers.get(0));
  }

  /** Its getter would run a query, so this is left untold. */
  @Override
  protected boolean hasQueryTimeout(Connection connection, Statement statement) {
    return true;
  }

  @Override
  protected void beforeCut(Object session) throws IllegalAccessException {
    AUTO_RECONNECT.write(session, false); // else the driver would run the statement again
  }

  @Override
  protected boolean cancel(Connection connection, Object session, @Nullable Statement statement)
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
  protected void retractCancels(Object session) throws ReflectiveOperationException {
    if (isEmbedded(session)) {
      SET_QUERY_TIMEOUT.call(session, QUERY_TIMEOUT.require(session));
    }
  }

  /** A command commits its batch with the last entry, and must do so for those that ran. */
  @Override
  protected boolean beforeSkippingEntry(Statement statement, Object woven, @Nullable Object isLast)
      throws ReflectiveOperationException {
    boolean ofCommand = statement instanceof PreparedStatement && woven == COMMAND.read(statement);
    if (ofCommand && Boolean.TRUE.equals(isLast)) {
      STOP.call(woven, true);
    }
    return ofCommand || woven == statement;
  }

  /** H2 chains the error of each, which takes quadratic time. */
  @Override
  protected boolean skipsEntriesQuietly(Object woven) {
    return woven instanceof Statement;
  }

  @Override
  protected boolean isEmbedded(Object session) {
    return !TRANSFERS.existsIn(session);
  }

  @Override
  protected SQLException stopped(Connection connection, boolean byTimeout) {
    return new SQLTimeoutException(
        "Statement was canceled or the session timed out", "57014", 57_014);
  }
}
