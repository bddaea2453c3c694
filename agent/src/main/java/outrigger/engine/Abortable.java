package outrigger.engine;

import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;

/** The client's side of a call: all that the engine needs of it. */
public interface Abortable {
  /**
   * Flags the attempt that is under way as timed out. This runs on the watchdog, so it must not
   * block; the attempt's own thread cannot leave the attempt meanwhile.
   *
   * @return what stops that attempt, and no later one. It runs on a helper thread and may block.
   */
  @Nullable Runnable expire();

  /** False while an operator's abort would hit the work of another call. Any thread may ask. */
  default boolean canAbort() {
    return true;
  }

  /** The thread that is blocked in the call, if one is. Any thread may ask. */
  default @Nullable Thread caller() {
    return null;
  }

  /** What is asked of the destination, with no query, SQL or other secret. Any thread may ask. */
  default String request() {
    return "";
  }

  /** What the attempt is waiting for. Any thread may ask. */
  default String phase() {
    return "running";
  }

  /** Where an HTTP call goes. */
  default @Nullable Address address() {
    return null;
  }
}
