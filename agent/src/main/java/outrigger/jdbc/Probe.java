package outrigger.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import outrigger.net.Scope;
import outrigger.net.Wire;

/** Finds the session beneath any stack of wrappers, by calling a woven method through them. */
public final class Probe extends Scope {
  @Nullable Session found;

  private Probe() {}

  /** Null where no driver that the agent knows of is beneath it. */
  public static @Nullable Session sessionBeneath(Connection wrapper) {
    Probe probe = new Probe();
    probe.ask(() -> holdabilityOf(wrapper));
    return probe.found;
  }

  /** Asks a driver something in a way that no hook takes for a call. */
  public static <T> @Nullable T unseen(Supplier<@Nullable T> question) {
    return new Probe().ask(question);
  }

  /** Whether this thread is in no connect, operation, cancel or probe. */
  public static boolean isOutsideDrivers() {
    Scope scope = Scope.current();
    Object owner = Wire.ownerOfThread();
    return !(scope instanceof Operation
        || scope instanceof Probe
        || owner instanceof Connect
        || owner instanceof Cancels
        || Scope.lentToThread() != null);
  }

  private <T> @Nullable T ask(Supplier<@Nullable T> question) {
    open();
    try {
      return question.get();
    } finally {
      leave();
    }
  }

  private static @Nullable Integer holdabilityOf(Connection wrapper) {
    try {
      return wrapper.getHoldability();
    } catch (SQLException | RuntimeException | AbstractMethodError ignored) {
      return null; // the hook comes before the driver's own checks
    }
  }
}
