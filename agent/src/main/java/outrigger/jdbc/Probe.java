package outrigger.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.net.Scope;

/** Finds the session beneath any stack of wrappers, by calling a woven method through them. */
public final class Probe extends Scope {
  @Nullable Session found;

  private Probe() {}

  /** Null where no driver that the agent knows of is beneath it. */
  public static @Nullable Session sessionBeneath(Connection wrapper) {
    Probe probe = new Probe();
    probe.open();
    try {
      wrapper.getHoldability();
    } catch (SQLException | RuntimeException | AbstractMethodError ignored) {
      // The hook comes before the driver's own checks.
    } finally {
      probe.leave();
    }
    return probe.found;
  }
}
