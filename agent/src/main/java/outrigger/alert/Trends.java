package outrigger.alert;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import outrigger.engine.stats.Counter;
import outrigger.engine.stats.Stats;

/** The alerts of one destination that come of comparing its counters over time. */
final class Trends {
  private static final long MINUTE = MINUTES.toNanos(1);
  private static final int LEAST_CALLS = 50;

  private final Baseline retryPercent = new Baseline(2);
  private final Baseline latencyMillis = new Baseline(10);
  private final Map<String, String> ofLastMinute = new LinkedHashMap<>();
  private long minuteEndsAt;
  private long calls;
  private long retries;
  private long denied;
  private long deniedUntil;

  Trends(long now) {
    minuteEndsAt = now + MINUTE;
  }

  /** Adds those that hold, by what they are about. */
  void check(Stats stats, long now, BiConsumer<String, String> alerts) {
    long deniedNow = stats.get(Counter.RETRIES_DENIED);
    if (deniedNow > denied) {
      deniedUntil = now + MINUTE;
    }
    denied = deniedNow;
    if (now < deniedUntil) {
      alerts.accept("budget", "the retry budget is spent");
    }
    if (now >= minuteEndsAt) {
      minuteEndsAt = now + MINUTE;
      endMinute(stats);
    }
    ofLastMinute.forEach(alerts);
  }

  private void endMinute(Stats stats) {
    long newCalls = stats.get(Counter.CALLS) - calls;
    long newRetries = stats.get(Counter.RETRIES) - retries;
    calls += newCalls;
    retries += newRetries;
    ofLastMinute.clear();
    if (newCalls >= LEAST_CALLS && newRetries >= 0) {
      compare(
          "retries",
          "retries are at %.0f%% of the calls, against a usual %.0f%%",
          100.0 * newRetries / newCalls,
          retryPercent);
      compare(
          "latency",
          "the median latency is %.0f ms, against a usual %.0f ms",
          stats.latencyMillis(50),
          latencyMillis);
    }
  }

  private void compare(String subject, String wording, double figure, Baseline baseline) {
    double usual = baseline.usual();
    if (baseline.isExceededBy(figure)) {
      ofLastMinute.put(subject, String.format(Locale.ROOT, wording, figure, usual));
    }
  }
}
