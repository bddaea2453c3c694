package outrigger.engine.breaker;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import outrigger.config.BreakerSettings;

/** Admits every attempt, and opens when too many fail or are slow. */
final class Closed extends Permit implements State {
  private static final int CHECKS_PER_WINDOW = 20;

  private final Breaker breaker;
  private final AtomicInteger failedInARow = new AtomicInteger();
  private volatile @Nullable Window window;

  /** Until then a good result cannot tip a rate, so it skips the check. */
  private volatile long nextCheck;

  Closed(Breaker breaker) {
    this.breaker = breaker;
  }

  /** Keeps what the window holds, unless it changes its kind or its number of calls. */
  void retune(@Nullable BreakerSettings settings, long now) {
    Window current = window;
    if (settings == null || current == null || !current.adopt(settings, now)) {
      startAfresh(settings);
    }
    nextCheck = 0;
  }

  void startAfresh(@Nullable BreakerSettings settings) {
    if (settings == null) {
      window = null;
      failedInARow.set(0);
    } else if (settings.windowCalls == 0) {
      window = new TimeWindow(settings.window);
    } else {
      window = new CountWindow(settings.windowCalls);
    }
  }

  @Override
  public BreakerState shownAs() {
    return BreakerState.CLOSED;
  }

  @Override
  public String reason() {
    return "";
  }

  @Override
  public boolean refuses(long now) {
    return false;
  }

  @Override
  public Permit admit(long now) {
    return this;
  }

  @Override
  public void settle(boolean failed, long duration, int slot, long now) {
    Window results = window;
    BreakerSettings settings = breaker.settings();
    if (results == null || settings == null) {
      return;
    }
    if (!failed && failedInARow.get() != 0) {
      failedInARow.set(0);
    }
    boolean slow = duration > settings.slowOver;
    results.add(failed, slow, slot, now);
    if (failed || slow || now >= nextCheck) {
      checkRates(results, settings, now);
    }
  }

  @Override
  public void callFailed(long now) {
    BreakerSettings settings = breaker.settings();
    if (settings == null || settings.consecutiveFailures == 0) {
      return;
    }
    int failed = failedInARow.incrementAndGet();
    if (failed >= settings.consecutiveFailures) {
      breaker.open(this, failed + " calls in a row failed", now);
    }
  }

  private void checkRates(Window results, BreakerSettings settings, long now) {
    // The bad results are read first, so that a race cannot make them outnumber the total.
    long failed = results.failed(now);
    long slow = results.slow(now);
    long total = results.total(now);
    boolean enough = total >= settings.minCalls;
    nextCheck = enough || failed + slow == 0 ? now + settings.window / CHECKS_PER_WINDOW : 0;
    if (enough && 100.0 * failed >= settings.failurePercent * total) {
      breaker.open(this, failed + " of " + total + " attempts failed", now);
    } else if (enough && 100.0 * slow >= settings.slowPercent * total) {
      breaker.open(this, slow + " of " + total + " attempts were slow", now);
    }
  }
}
