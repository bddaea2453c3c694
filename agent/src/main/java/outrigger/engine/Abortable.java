package outrigger.engine;

import org.jspecify.annotations.Nullable;

/** The client's side of a call: all that the engine needs of it. */
public interface Abortable {
  /**
   * Flags the attempt that is under way as timed out. This runs on the watchdog, so it must not
   * block; the attempt's own thread cannot leave the attempt meanwhile.
   *
   * @return what stops that attempt, and no later one. It runs on a helper thread and may block.
   */
  @Nullable Runnable expire();
}
