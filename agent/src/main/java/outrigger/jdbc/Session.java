package outrigger.jdbc;

import java.lang.ref.WeakReference;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.PooledConnection;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.JdbcUrl;
import outrigger.net.RawSockets;
import outrigger.net.Wire;

/**
 * The agent's state for one connection. Between operations it keeps nothing of the driver alive.
 */
public final class Session {
  private static final int VALIDATION_SECONDS = 5;

  final JdbcAdapter adapter;
  final Routing routing;
  final Transaction transaction;
  final Turn turn = new Turn();
  final Streams.State stream = new Streams.State();
  final Cancels cancels = new Cancels();

  /** The XA branch that the agent last rolled back in place of preparing it. */
  volatile @Nullable String rolledBackBranch;

  /** The XA branch that was last started on it. */
  volatile @Nullable BranchHandle branch;

  /** The operations that are in the driver without the turn, as those with no deadline may be. */
  final AtomicInteger outOfTurn = new AtomicInteger();

  /** A hash of the SQL by which its transaction has changed rows. Only followed under chaos. */
  volatile @Nullable Integer uncommitted;

  private final Operation reusable;
  private volatile WeakReference<@Nullable Connection> connection = new WeakReference<>(null);
  private volatile @Nullable Wire reconnect;

  /** Whether the connection may have died since its last success. */
  private volatile boolean suspect;

  Session(JdbcAdapter adapter, JdbcUrl url) {
    this.adapter = adapter;
    routing = new Routing(adapter.services.destinations, url);
    transaction = new Transaction(adapter.branches);
    reusable = new Operation(this);
  }

  public Routing routing() {
    return routing;
  }

  /**
   * The connection is going back to its pool. A broken transaction is rolled back, and a connection
   * that must not be lent again is closed.
   *
   * @param poolResetsAutoCommit whether the pool mends what a failed {@code setAutoCommit} left
   * @return whether it may be lent again
   */
  public boolean returnToPool(boolean poolResetsAutoCommit) throws ReflectiveOperationException {
    if (transaction.isAtRest() && !suspect) {
      return true;
    }
    Connection physical = connection.get();
    Object key = physical == null ? null : adapter.dialect.sessionOf(physical);
    if (physical == null || key == null) {
      return true;
    }
    Work work = new Work(adapter.dialect, JdbcPoint.CHORE, Action.HOUSEKEEPING, physical, key);
    boolean fit =
        transaction.returnToPool(work, poolResetsAutoCommit) && (!suspect || isValid(physical));
    suspect = false;
    if (!fit) {
      closeQuietly(physical);
    }
    return fit;
  }

  private static boolean isValid(Connection connection) {
    try {
      return connection.isValid(VALIDATION_SECONDS);
    } catch (SQLException | RuntimeException | AbstractMethodError e) {
      return false;
    }
  }

  static void closeQuietly(@Nullable Object made) {
    try {
      if (made instanceof Connection) {
        ((Connection) made).close();
      } else if (made instanceof PooledConnection) {
        ((PooledConnection) made).close();
      }
    } catch (SQLException | RuntimeException ignored) {
      // Its socket is closed already.
    }
  }

  @SuppressWarnings("ReferenceEquality")
  void reachedThrough(Connection handle) {
    if (connection.get() != handle) {
      connection = new WeakReference<>(handle);
    }
  }

  @Nullable Connection connection() {
    return connection.get();
  }

  void setSuspect(boolean isSuspect) {
    if (suspect != isSuspect) {
      suspect = isSuspect;
    }
  }

  Operation begin(Work work) {
    boolean hasTurn = turn.tryTake();
    return (hasTurn ? reusable : new Operation(this)).begin(work, hasTurn);
  }

  /** The wire on which the driver reconnects in the middle of an operation. */
  Wire reconnectWire(boolean timed) {
    Wire wire = reconnect;
    if (wire == null) {
      cancels.cutAgents();
      wire = Wire.ofDriver(null, timed);
      reconnect = wire;
    }
    return wire;
  }

  boolean isReconnecting() {
    return reconnect != null;
  }

  /** Gives the socket that the driver opened during the operation, if it did. */
  @Nullable Socket endReconnect() {
    Wire wire = reconnect;
    if (wire == null) {
      return null;
    }
    reconnect = null;
    return wire.socket();
  }

  /** Ends everything that the operation under way can be blocked on. */
  void cut(@Nullable Socket socket) {
    transaction.connectionCut(socket);
    RawSockets.close(socket);
    cancels.cutDriversOwn();
    Wire wire = reconnect;
    if (wire != null) {
      wire.expire().run();
    }
  }
}
