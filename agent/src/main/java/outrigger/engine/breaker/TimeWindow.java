package outrigger.engine.breaker;

import outrigger.config.BreakerSettings;
import outrigger.engine.time.SlidingCounter;

/** The results of a span of time. */
final class TimeWindow implements Window {
  private final SlidingCounter total;
  private final SlidingCounter failed;
  private final SlidingCounter slow;

  TimeWindow(long length) {
    total = SlidingCounter.frequent(length);
    failed = SlidingCounter.rare(length);
    slow = SlidingCounter.rare(length);
  }

  @Override
  public void add(boolean isFailed, boolean isSlow, int slot, long now) {
    total.increment(slot, now);
    if (isFailed) {
      failed.increment(now);
    }
    if (isSlow) {
      slow.increment(now);
    }
  }

  @Override
  public long total(long now) {
    return total.atLeast(now);
  }

  @Override
  public long failed(long now) {
    return failed.atLeast(now);
  }

  @Override
  public long slow(long now) {
    return slow.atLeast(now);
  }

  @Override
  public boolean adopt(BreakerSettings settings, long now) {
    total.resize(settings.window, now);
    failed.resize(settings.window, now);
    slow.resize(settings.window, now);
    return settings.windowCalls == 0;
  }
}
