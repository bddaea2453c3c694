package outrigger.jdbc;

import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What differs between drivers. No method may take a lock that a running statement holds, and only
 * {@link #cancel} may use the network.
 *
 * <p>A <i>session</i> is the driver's object for one connection to the database.
 */
public interface Dialect {
  /** The URL of a connect, or null if it is meant for another driver. */
  @Nullable String urlOfConnect(Object driverOrDataSource, @Nullable Object firstArgument)
      throws ReflectiveOperationException;

  /** Null for a connection that the database uses within itself. */
  @Nullable String urlOf(Connection connection) throws ReflectiveOperationException;

  /** May be null where the statement is closed. */
  @Nullable Connection connectionOf(Statement statement) throws ReflectiveOperationException;

  /** May be null where the connection is closed. */
  @Nullable Object sessionOf(Connection connection) throws ReflectiveOperationException;

  @Nullable String sqlOf(PreparedStatement statement) throws ReflectiveOperationException;

  boolean isAutoCommit(Connection connection, Object session) throws ReflectiveOperationException;

  /** Whether the database may have a transaction open, also one that plain SQL began. */
  boolean hasOpenTransaction(Object session) throws ReflectiveOperationException;

  /** Readies the session for a cut and gives its socket, or null where it cannot be cut. */
  @Nullable Socket socketToCut(Object session) throws ReflectiveOperationException;

  /**
   * Asks the database to stop what the session is running. It may block.
   *
   * @return true if it does no harm should it miss, so that it can also be repeated; false if it
   *     would then stay pending for a later statement
   */
  boolean cancel(Object session, @Nullable Statement statement) throws ReflectiveOperationException;

  /** Takes back the cancels that missed, in a driver that needs that to make them harmless. */
  default void retractCancels(Object session) throws ReflectiveOperationException {}

  /** Whether a write that returned normally after a cancel may yet be lost. */
  default boolean isUnconfirmed(Connection connection, @Nullable Statement statement)
      throws ReflectiveOperationException, SQLException {
    return false;
  }

  /** The SQL that has been added to a plain statement's batch. */
  List<String> entriesOf(Statement statement) throws ReflectiveOperationException;

  /**
   * Runs at {@link JdbcPoint#BATCH_ENTRY} once the time is up, with that method's receiver and
   * second argument.
   *
   * @return false if this is not an entry of that statement's batch after all
   */
  default boolean beforeSkippingEntry(Statement statement, Object woven, @Nullable Object second)
      throws ReflectiveOperationException {
    return true;
  }

  /** For a driver whose closed connections still have a session. */
  default boolean isClosed(Connection connection) throws SQLException {
    return false;
  }

  default boolean isEmbedded(Object session) {
    return false;
  }

  /** Whether CREATE, ALTER and their like commit the open transaction before they run. */
  default boolean commitsBeforeDefinitions() {
    return false;
  }
}
