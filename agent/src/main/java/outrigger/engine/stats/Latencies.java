package outrigger.engine.stats;

import static java.util.concurrent.TimeUnit.HOURS;

import java.util.Arrays;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The durations of all of a destination's finished calls, in microseconds. */
public final class Latencies {
  /** The upper bounds of all buckets but the last, which has none. */
  private static final long[] BOUNDS = {
    1000,
    2500,
    5000,
    10_000,
    25_000,
    50_000,
    100_000,
    250_000,
    500_000,
    1_000_000,
    2_500_000,
    5_000_000,
    10_000_000,
    30_000_000,
    60_000_000
  };

  private static final long LONGEST = HOURS.toMicros(1);

  /** Percentiles are within about 3%, for 4 KB; a second digit would take 27 KB. */
  private static final int SIGNIFICANT_DIGITS = 1;

  private final long[] counts = new long[BOUNDS.length + 1];
  private long sum;
  private @Nullable Histogram successes;

  /** One that can be added to and taken from every other. */
  public static Histogram newHistogram() {
    return new Histogram(LONGEST, SIGNIFICANT_DIGITS);
  }

  /** A duration as such a histogram takes it. */
  public static long micros(long nanos) {
    return Math.max(0, Math.min(nanos / 1000, LONGEST));
  }

  public static double[] boundsInSeconds() {
    double[] seconds = new double[BOUNDS.length + 1];
    Arrays.setAll(seconds, i -> i < BOUNDS.length ? BOUNDS[i] / 1e6 : Double.POSITIVE_INFINITY);
    return seconds;
  }

  /** The calls in each bucket, leaving out those of the buckets before it. */
  public long[] counts() {
    return counts.clone();
  }

  public double sumInSeconds() {
    return sum / 1e6;
  }

  void add(long micros, long weight, boolean failed) {
    int bucket = 0;
    while (bucket < BOUNDS.length && micros > BOUNDS[bucket]) {
      bucket++;
    }
    counts[bucket] += weight;
    sum += micros * weight;
    if (!failed) {
      if (successes == null) {
        successes = newHistogram();
      }
      successes.recordValueWithCount(micros, weight);
    }
  }

  Histogram copyOfSuccesses() {
    return successes == null ? newHistogram() : successes.copy();
  }

  Latencies copyOfBuckets() {
    Latencies copy = new Latencies();
    System.arraycopy(counts, 0, copy.counts, 0, counts.length);
    copy.sum = sum;
    return copy;
  }
}
