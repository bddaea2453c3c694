package outrigger.config;

import java.util.List;
import outrigger.config.read.Block;
import outrigger.config.schema.Keys;

/** The {@code retry} block in force. Durations are in nanoseconds. */
public final class RetrySettings {
  public final int maxAttempts;
  public final long initialBackoff;
  public final double multiplier;
  public final long maxBackoff;
  public final List<Integer> statuses;
  public final List<String> methods;
  public final boolean writes;
  public final double budgetPercent;
  public final int budgetReserve;
  public final long budgetWindow;

  RetrySettings(Block block) {
    maxAttempts = block.get(Keys.MAX_ATTEMPTS);
    initialBackoff = block.get(Keys.BACKOFF_INITIAL);
    multiplier = block.get(Keys.BACKOFF_MULTIPLIER);
    long max = block.get(Keys.BACKOFF_MAX);
    // A default must not undercut what was written.
    maxBackoff = block.has(Keys.BACKOFF_MAX) ? max : Math.max(max, initialBackoff);
    statuses = block.get(Keys.RETRY_STATUSES);
    methods = block.get(Keys.RETRY_METHODS);
    writes = block.get(Keys.RETRY_WRITES);
    budgetPercent = block.get(Keys.BUDGET_RATIO);
    budgetReserve = block.get(Keys.BUDGET_RESERVE);
    budgetWindow = block.get(Keys.BUDGET_WINDOW);
  }
}
