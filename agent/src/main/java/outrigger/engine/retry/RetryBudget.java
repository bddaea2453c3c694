package outrigger.engine.retry;

import org.jspecify.annotations.Nullable;
import outrigger.config.RetrySettings;
import outrigger.config.schema.Keys;
import outrigger.engine.time.SlidingCounter;

/** Keeps a destination's retries within a reserve plus a share of its calls. */
public final class RetryBudget {
  private final SlidingCounter calls = SlidingCounter.frequent(Keys.BUDGET_WINDOW.defaultValue());
  private final SlidingCounter retries = SlidingCounter.rare(Keys.BUDGET_WINDOW.defaultValue());

  public void countCall(int slot, long now) {
    calls.increment(slot, now);
  }

  public synchronized boolean trySpend(RetrySettings settings, long now) {
    double allowed = settings.budgetReserve + calls.atLeast(now) * settings.budgetPercent / 100;
    if (retries.atMost(now) + 1 > allowed) {
      return false;
    }
    retries.increment(now);
    return true;
  }

  public void retune(@Nullable RetrySettings settings, long now) {
    if (settings != null) {
      calls.resize(settings.budgetWindow, now);
      retries.resize(settings.budgetWindow, now);
    }
  }
}
