package outrigger.engine.stats;

import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import outrigger.engine.time.Clock;

/** A destination's statistics: the sum of its slots' tallies. */
@SuppressWarnings("EnumOrdinal") // counters are cells of an array
public final class Stats {
  private final Clock clock;
  private final LastMinute lastMinute = new LastMinute();
  private final List<Tally> tallies = new ArrayList<>();

  /** What the tallies count from: less what a reset took, plus what was counted apart. */
  private final long[] offsets = new long[Counter.values().length];

  public Stats(Clock clock) {
    this.clock = clock;
  }

  public synchronized Tally newTally() {
    Tally tally = new Tally(lastMinute);
    tallies.add(tally);
    return tally;
  }

  public synchronized long get(Counter counter) {
    long sum = 0;
    for (Tally tally : tallies) {
      sum += tally.get(counter);
    }
    return sum + offsets[counter.ordinal()];
  }

  /** For a call that has given up its slot. */
  public synchronized void countApart(Counter counter) {
    offsets[counter.ordinal()]++;
  }

  /** Attempts for each call that made one. */
  public synchronized double retryAmplification() {
    long retries = get(Counter.RETRIES);
    long attempts = get(Counter.ATTEMPTS);
    return attempts > retries ? (double) attempts / (attempts - retries) : 1;
  }

  public double latencyMillis(double percentile) {
    return collected().percentileMillis(percentile, clock.now());
  }

  public double failurePercent() {
    return collected().failurePercent(clock.now());
  }

  public Latencies latencies() {
    return collected().bucketsEver();
  }

  /** The microseconds that all successful calls took. */
  public Histogram successes() {
    return collected().successesEver();
  }

  public synchronized void reset() {
    for (Counter counter : Counter.values()) {
      offsets[counter.ordinal()] -= get(counter);
    }
    collected().clear();
  }

  private synchronized LastMinute collected() {
    for (Tally tally : tallies) {
      lastMinute.collect(tally);
    }
    return lastMinute;
  }
}
