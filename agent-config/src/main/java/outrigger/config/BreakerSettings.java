package outrigger.config;

import outrigger.config.read.Block;
import outrigger.config.schema.Keys;

/** The {@code breaker} block in force. Durations are in nanoseconds. */
public final class BreakerSettings {
  public final double failurePercent;
  public final int minCalls;
  public final long window;

  /** 0 where the window is one of time. */
  public final int windowCalls;

  /** 0 where failures in a row do not open the breaker. */
  public final int consecutiveFailures;

  /** {@link Long#MAX_VALUE} where no attempt counts as slow. */
  public final long slowOver;

  public final double slowPercent;
  public final long openFor;
  public final int probes;

  BreakerSettings(Block block) {
    failurePercent = block.get(Keys.FAILURE_RATE);
    window = block.get(Keys.BREAKER_WINDOW);
    windowCalls = block.get(Keys.WINDOW_CALLS);
    int least = block.get(Keys.MIN_CALLS);
    // A window that can never hold min-calls would never open the breaker.
    minCalls = windowCalls == 0 ? least : Math.min(least, windowCalls);
    consecutiveFailures = block.get(Keys.CONSECUTIVE_FAILURES);
    slowOver = block.get(Keys.SLOW_CALL) ? block.get(Keys.SLOW_CALL_OVER) : Long.MAX_VALUE;
    slowPercent = block.get(Keys.SLOW_CALL_RATE);
    openFor = block.get(Keys.OPEN_FOR);
    probes = block.get(Keys.PROBES);
  }
}
