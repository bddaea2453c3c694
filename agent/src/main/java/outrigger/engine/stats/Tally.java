package outrigger.engine.stats;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * One slot's share of a destination's statistics. Only the slot's occupant writes to it, so
 * counting takes no atomic instruction and shares no cache line.
 */
@SuppressWarnings("EnumOrdinal") // counters are cells of an array
public final class Tally {
  private static final int COUNTERS = Counter.values().length;
  private static final int WRITTEN = COUNTERS;
  private static final int COLLECTED = WRITTEN + 1;
  private static final int SAMPLES = COLLECTED + 1;
  private static final int CAPACITY = 32;

  /** The counters, the two ends of a ring of samples, and the ring. */
  private final AtomicLongArray cells = new AtomicLongArray(SAMPLES + CAPACITY);

  private final LastMinute lastMinute;

  Tally(LastMinute lastMinute) {
    this.lastMinute = lastMinute;
  }

  public void count(Counter counter) {
    cells.lazySet(counter.ordinal(), cells.get(counter.ordinal()) + 1);
  }

  /**
   * Notes a finished call, which may stand for others that were not timed. Samples reach the shared
   * histogram in batches.
   */
  public void sample(long duration, boolean failed, int standsFor, long now) {
    long written = cells.get(WRITTEN);
    if (written - cells.get(COLLECTED) == CAPACITY) {
      lastMinute.collect(this);
    }
    cells.lazySet(cell(written), LastMinute.pack(duration, failed, standsFor, now));
    cells.lazySet(WRITTEN, written + 1);
  }

  long get(Counter counter) {
    return cells.get(counter.ordinal());
  }

  /** Hands over the pending samples. The caller holds the lock of {@link LastMinute}. */
  void drain() {
    long written = cells.get(WRITTEN);
    for (long next = cells.get(COLLECTED); next < written; next++) {
      lastMinute.add(cells.get(cell(next)));
    }
    cells.lazySet(COLLECTED, written);
  }

  private static int cell(long position) {
    return SAMPLES + (int) (position & (CAPACITY - 1));
  }
}
