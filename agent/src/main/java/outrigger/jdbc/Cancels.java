package outrigger.jdbc;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.net.Wire;

/**
 * The connections on which a session's cancels are being sent, the agent's and the driver's own.
 * The hooks leave alone whatever happens on them.
 */
final class Cancels {
  private final Set<Wire> all = ConcurrentHashMap.newKeySet(1);
  private volatile @Nullable Wire driversOwn;

  /** Opens a wire on this thread. */
  Wire open() {
    Wire wire = Wire.ofDriver(this, false);
    all.add(wire);
    wire.open();
    return wire;
  }

  void close(Wire wire) {
    wire.leave();
    all.remove(wire);
  }

  /**
   * Follows a cancel that the driver sends for the application's own query timeout. The statement's
   * caller waits for it, so on a frozen network it must be cut along with the connection.
   */
  Interception followDriversOwn() {
    Wire wire = new Wire(this, false);
    driversOwn = wire;
    wire.open();
    return (returned, thrown) -> {
      wire.leave();
      driversOwn = null;
      return Interception.Then.PROCEED;
    };
  }

  void cutDriversOwn() {
    Wire wire = driversOwn;
    if (wire != null) {
      wire.expire().run();
    }
  }

  /** A cancel that outlived its connection must not reach the one that takes its place. */
  void cutAgents() {
    for (Wire wire : all) {
      wire.expire().run();
    }
  }
}
