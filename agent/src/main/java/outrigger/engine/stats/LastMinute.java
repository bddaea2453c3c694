package outrigger.engine.stats;

import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * The latencies and failures of the calls that ended in the last minute, and the latencies of all.
 */
final class LastMinute {
  private static final int PERIODS = 6;
  private static final long PERIOD = 10_000_000_000L;

  private static final int FAILED_BIT = 32;
  private static final int WEIGHT_SHIFT = FAILED_BIT + 1;
  private static final int WEIGHT_BITS = 6;
  private static final int PERIOD_SHIFT = WEIGHT_SHIFT + WEIGHT_BITS;

  private final @Nullable Period[] periods = new Period[PERIODS];
  private Latencies ever = new Latencies();

  /** Kept until the next call, since a console asks for several gauges in a row. */
  private @Nullable Period sum;

  /** One call as one word: its period, its weight, whether it failed, and its microseconds. */
  static long pack(long duration, boolean failed, int weight, long now) {
    long micros = Latencies.micros(duration);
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
    long weight = (sample >>> WEIGHT_SHIFT) & ((1 << WEIGHT_BITS) - 1);
    long micros = sample & ((1L << FAILED_BIT) - 1);
    long failed = (sample >>> FAILED_BIT) & 1;
    if (number == period.number) {
      period.micros.recordValueWithCount(micros, weight);
      period.failures += failed;
    }
    ever.add(micros, weight, failed != 0);
    if (sum != null) {
      sum = null;
    }
  }

  synchronized double percentileMillis(double percentile, long now) {
    Period all = sum(now);
    return all == null
        ? 0
        : all.micros.medianEquivalentValue(all.micros.getValueAtPercentile(percentile)) / 1000.0;
  }

  synchronized double failurePercent(long now) {
    Period all = sum(now);
    return all == null ? 0 : 100.0 * all.failures / all.micros.getTotalCount();
  }

  synchronized Latencies bucketsEver() {
    return ever.copyOfBuckets();
  }

  synchronized Histogram successesEver() {
    return ever.copyOfSuccesses();
  }

  synchronized void clear() {
    Arrays.fill(periods, null);
    ever = new Latencies();
    sum = null;
  }

  /** Null where no call has ended in that time. */
  private @Nullable Period sum(long now) {
    int number = (int) (now / PERIOD);
    if (sum == null || sum.number != number) {
      sum = null;
      for (Period period : periods) {
        if (period != null && period.number > number - PERIODS) {
          sum = sum != null ? sum : new Period();
          sum.number = number;
          sum.micros.add(period.micros);
          sum.failures += period.failures;
        }
      }
    }
    return sum;
  }

  private static final class Period {
    final Histogram micros = Latencies.newHistogram();
    int number;
    long failures;

    void restart(int newNumber) {
      number = newNumber;
      failures = 0;
      micros.reset();
    }
  }
}
