package outrigger.engine.stats;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The latencies and failures of the calls that ended in the last minute. */
final class LastMinute {
  private static final int PERIODS = 6;
  private static final long PERIOD = 10_000_000_000L;
  private static final long LONGEST_MICROS = HOURS.toMicros(1);
  private static final int FAILED_BIT = 32;
  private static final int WEIGHT_SHIFT = FAILED_BIT + 1;
  private static final int WEIGHT_BITS = 6;
  private static final int PERIOD_SHIFT = WEIGHT_SHIFT + WEIGHT_BITS;

  /** Percentiles are within about 3%, for 4 KB a period; a second digit would take 27 KB. */
  private static final int SIGNIFICANT_DIGITS = 1;

  private final @Nullable Period[] periods = new Period[PERIODS];

  /** One call as one word: its period, its weight, whether it failed, and its microseconds. */
  static long pack(long duration, boolean failed, int weight, long now) {
    long micros = Math.max(0, Math.min(duration / 1000, LONGEST_MICROS));
    return ((now / PERIOD) << PERIOD_SHIFT)
        | ((long) weight << WEIGHT_SHIFT)
        | (failed ? 1L << FAILED_BIT : 0)
        | micros;
  }

  /** A monitor, because a stack overflow in the caller's thread can leave any other lock held. */
  synchronized void collect(Tally tally) {
    tally.drain();
  }

  void add(long sample) {
    int number = (int) (sample >>> PERIOD_SHIFT);
    Period period = periods[number % PERIODS];
    if (period == null) {
      period = new Period();
      periods[number % PERIODS] = period;
    }
    if (number > period.number) {
      period.restart(number);
    }
    if (number == period.number) {
      long weight = (sample >>> WEIGHT_SHIFT) & ((1 << WEIGHT_BITS) - 1);
      period.micros.recordValueWithCount(sample & ((1L << FAILED_BIT) - 1), weight);
      period.failures += (sample >>> FAILED_BIT) & 1;
    }
  }

  double percentileMillis(double percentile, long now) {
    Histogram micros = sum(now).micros;
    return micros.getTotalCount() == 0
        ? 0
        : micros.medianEquivalentValue(micros.getValueAtPercentile(percentile)) / 1000.0;
  }

  double failurePercent(long now) {
    Period sum = sum(now);
    return 100.0 * sum.failures / Math.max(1, sum.micros.getTotalCount());
  }

  synchronized void clear() {
    Arrays.fill(periods, null);
  }

  private synchronized Period sum(long now) {
    Period sum = new Period();
    for (Period period : periods) {
      if (period != null && period.number > now / PERIOD - PERIODS) {
        sum.micros.add(period.micros);
        sum.failures += period.failures;
      }
    }
    return sum;
  }

  private static final class Period {
    final Histogram micros = new Histogram(LONGEST_MICROS, SIGNIFICANT_DIGITS);
    int number;
    long failures;

    void restart(int newNumber) {
      number = newNumber;
      failures = 0;
      micros.reset();
    }
  }
}
