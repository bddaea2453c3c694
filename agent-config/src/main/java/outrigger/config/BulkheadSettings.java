package outrigger.config;

import outrigger.config.read.Block;
import outrigger.config.schema.Keys;

/** The {@code bulkhead} block in force. Durations are in nanoseconds. */
public final class BulkheadSettings {
  public final int maxConcurrent;
  public final long maxWait;
  public final int maxQueue;

  BulkheadSettings(Block block) {
    maxConcurrent = block.get(Keys.MAX_CONCURRENT);
    maxWait = block.get(Keys.MAX_WAIT);
    maxQueue = block.get(Keys.MAX_QUEUE);
  }
}
