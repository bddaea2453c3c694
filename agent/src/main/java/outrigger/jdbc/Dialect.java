package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What differs between drivers. Only {@link #cancel} may use the network, and what the ladder's
 * threads call may take no lock that a running statement holds.
 *
 * <p>A <i>session</i> is an object that stands for one connection to the database, however many
 * {@link Connection} objects lead to it.
 */
public abstract class Dialect {
  final Sql sql;
  final SqlEffects effects;
  private final int traits;

  protected Dialect(Syntax syntax, Trait... ofDriver) {
    sql = new Sql(syntax);
    effects = new SqlEffects(sql);
    traits = Trait.maskOf(ofDriver);
  }

  /** The URL of a connect, or null if it has none or is meant for another driver. */
  protected abstract @Nullable String urlOfConnect(
      @Nullable Object source, @Nullable Object firstArgument)
      throws ReflectiveOperationException, SQLException;

  /**
   * Null for a connection that is to be left alone, such as one that the database uses within
   * itself.
   */
  protected abstract @Nullable String urlOf(Connection connection)
      throws ReflectiveOperationException, SQLException;

  /** May be null where the statement is closed. */
  protected abstract @Nullable Connection connectionOf(Statement statement)
      throws ReflectiveOperationException;

  /** May be null where the connection is closed. */
  protected abstract @Nullable Object sessionOf(Connection connection)
      throws ReflectiveOperationException;

  protected abstract @Nullable String sqlOf(PreparedStatement statement)
      throws ReflectiveOperationException;

  /** The SQL that has been added to a plain statement's batch. */
  protected abstract List<String> entriesOf(Statement statement)
      throws ReflectiveOperationException;

  protected abstract boolean isAutoCommit(Connection connection, Object session)
      throws ReflectiveOperationException;

  /**
   * Asks the database to stop what the session is running. It may block.
   *
   * @return true if it does no harm should it miss, so that it can also be repeated; false if it
   *     might then stay pending for a later statement
   */
  protected abstract boolean cancel(
      Connection connection, Object session, @Nullable Statement statement)
      throws ReflectiveOperationException, SQLException;

  protected TransactionState transactionState(Connection connection, Object session)
      throws ReflectiveOperationException {
    return TransactionState.UNKNOWN;
  }

  /** Null where there is none, or it must not be cut. */
  protected @Nullable Socket socketOf(Connection connection, Object session)
      throws ReflectiveOperationException {
    return null;
  }

  protected Diagnosis diagnose(SQLException error) {
    return Diagnosis.byStandard(error);
  }

  /** For a driver whose closed connections still have a session. */
  protected boolean isClosed(Connection connection, Object session)
      throws ReflectiveOperationException, SQLException {
    return false;
  }

  protected void clearBatch(Statement statement) throws ReflectiveOperationException, SQLException {
    statement.clearBatch();
  }

  /** It must make no round trip. */
  protected boolean hasQueryTimeout(Connection connection, Statement statement)
      throws ReflectiveOperationException, SQLException {
    return statement.getQueryTimeout() > 0;
  }

  /** In nanoseconds, or 0. It may make a round trip. */
  protected long queryTimeout(Statement statement) throws SQLException {
    return SECONDS.toNanos(statement.getQueryTimeout());
  }

  /** Whether it sends every entry before it reads the answer to the first. */
  protected boolean pipelinesBatches() {
    return false;
  }

  protected boolean isEmbedded(Object session) {
    return false;
  }

  protected boolean preparesOnServer(Connection connection, Object session)
      throws ReflectiveOperationException {
    return !isEmbedded(session);
  }

  /** The connection that a woven XA resource, cursor or cancel belongs to, if it leads to one. */
  protected @Nullable Connection connectionOfPart(JdbcPoint point, Object woven)
      throws ReflectiveOperationException {
    return null;
  }

  /** Or else its session. */
  protected @Nullable Object sessionOfPart(JdbcPoint point, Object woven)
      throws ReflectiveOperationException {
    return woven;
  }

  /** The statement to cancel when a {@link JdbcPoint#MAYBE_FETCH} is late. */
  protected @Nullable Statement statementOfPart(Object woven) {
    return null;
  }

  /**
   * Whether the rows of a result are still on their way, and are read from the socket as needed.
   */
  protected boolean isStreaming(Connection connection, Object session)
      throws ReflectiveOperationException {
    return false;
  }

  /** A statement has succeeded on this thread. */
  protected void executed(Object session) {}

  /** Whether a connect with no URL must still reach {@link #connected}. */
  protected boolean followsEveryConnect(@Nullable Object source) {
    return false;
  }

  /**
   * Sees what a connect has made, while its deadline still runs.
   *
   * @return the session, if it is to belong to that URL and not to the one of {@link #urlOf}
   */
  protected @Nullable Object connected(
      @Nullable Object source, Object made, @Nullable String url, @Nullable Socket socket)
      throws ReflectiveOperationException {
    return null;
  }

  /** Whether what a connect has made is of the kind that the other methods here take. */
  protected boolean isOwn(Connection made) {
    return true;
  }

  /** The URL of that session, given the connect's. */
  protected @Nullable String urlOfAdopted(Object session, @Nullable String ofConnect) {
    return ofConnect;
  }

  /** The driver has opened a socket in the middle of a session. */
  protected void reconnecting(Object session, Socket socket) {}

  /** Whether the source of a connect only wraps the one whose connect it has just called. */
  protected boolean turnsOutToWrap(@Nullable Object source, @Nullable Object inner) {
    return false;
  }

  /** Whether {@link Connection#abort} is the way to cut a session whose socket is not known. */
  protected boolean cutsByAbort(Object session) {
    return false;
  }

  protected void beforeCut(Object session) throws ReflectiveOperationException {}

  /** Takes back the cancels that missed, in a driver that needs that to make them harmless. */
  protected void retractCancels(Object session) throws ReflectiveOperationException {}

  /** Readies the rollback of a transaction that the agent broke. */
  protected void beforeRollback(Connection connection) throws ReflectiveOperationException {}

  /** Whether a write that returned normally after a cancel may yet be lost. */
  protected boolean isUnconfirmed(Connection connection, @Nullable Statement statement)
      throws ReflectiveOperationException, SQLException {
    return false;
  }

  /** Whether the error that answered a cancel shows that the statement was not applied. */
  protected boolean provesUndone(Throwable thrown) {
    return true;
  }

  /**
   * Runs at {@link JdbcPoint#BATCH_ENTRY} once the time is up, with that method's receiver and
   * second argument.
   *
   * @return false if this is not an entry of that statement's batch after all
   */
  protected boolean beforeSkippingEntry(Statement statement, Object woven, @Nullable Object second)
      throws ReflectiveOperationException {
    return true;
  }

  /**
   * Whether each skipped entry after the first gives {@link Statement#EXECUTE_FAILED}, and no
   * error.
   */
  protected boolean skipsEntriesQuietly(Object woven) {
    return false;
  }

  /** The exception that the driver would make of that error from its database. */
  protected SQLException error(Connection connection, String message, String state, int code)
      throws ReflectiveOperationException {
    return SqlErrors.byState(message, state, code);
  }

  /**
   * The driver's error for a statement that the application's own timeout or cancel has stopped.
   */
  protected SQLException stopped(Connection connection, boolean byTimeout)
      throws ReflectiveOperationException {
    return new SQLTimeoutException("The statement was cancelled or timed out", SqlErrors.CANCELLED);
  }

  /** A class of the driver's that the agent cannot compile against. */
  protected static Class<?> classBeside(Connection connection, String name)
      throws ClassNotFoundException {
    return Class.forName(name, true, connection.getClass().getClassLoader());
  }

  final boolean has(Trait trait) {
    return (traits & trait.bit) != 0;
  }

  /** The URL among a connect's arguments, if it begins so. */
  protected static @Nullable String urlStartingWith(String prefix, @Nullable Object url) {
    return url instanceof String
            && ((String) url).regionMatches(true, 0, prefix, 0, prefix.length())
        ? (String) url
        : null;
  }
}
