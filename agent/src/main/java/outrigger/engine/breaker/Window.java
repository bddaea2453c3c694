package outrigger.engine.breaker;

import outrigger.config.BreakerSettings;

/** The latest results that a closed breaker judges by. */
interface Window {
  void add(boolean failed, boolean slow, int slot, long now);

  long total(long now);

  long failed(long now);

  long slow(long now);

  /** Takes on new settings if it can do so and keep its results. */
  boolean adopt(BreakerSettings settings, long now);
}
