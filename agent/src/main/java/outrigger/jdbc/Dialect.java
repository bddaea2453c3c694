package outrigger.jdbc;

import java.net.Socket;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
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

  /** Null where the statement is closed, which the driver will say itself. */
  @Nullable Connection connectionOf(Statement statement) throws ReflectiveOperationException;

  /** Null where the connection is closed. */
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
}
