package outrigger.engine.time;

import java.util.Arrays;

/**
 * Counts events over a sliding window. It keeps one running total and what that total was when each
 * recent slice of time began, so that counting is one uncontended addition.
 */
public final class SlidingCounter {
  private static final int SLICES = 20;
  private static final int NO_SLOT = Integer.MAX_VALUE;
  private static final int OWNED_SLOTS = 8;

  private final Total total;
  private final long[] totalAtStart = new long[SLICES + 1];
  private long sliceLength;
  private long slice;
  private volatile long sliceEndsAt;

  private SlidingCounter(long window, Total total) {
    this.total = total;
    sliceLength = window / SLICES;
  }

  /** For what happens on every call. */
  public static SlidingCounter frequent(long window) {
    return new SlidingCounter(window, new Total(OWNED_SLOTS));
  }

  /** For what happens when something goes wrong. It takes less room. */
  public static SlidingCounter rare(long window) {
    return new SlidingCounter(window, new Total(0));
  }

  public void increment(long now) {
    increment(NO_SLOT, now);
  }

  /** The caller must be the occupant of the slot with this index. */
  public void increment(int slot, long now) {
    if (now >= sliceEndsAt) {
      advance(now);
    }
    total.increment(slot);
  }

  /** The events of the window, leaving out up to a slice at its far end. */
  public long atLeast(long now) {
    return sumOfSlices(SLICES, now);
  }

  /** The events of the window, taking in up to a slice beyond its far end. */
  public long atMost(long now) {
    return sumOfSlices(SLICES + 1, now);
  }

  /** Changes the window. What it holds now stays for the length of the new one. */
  public synchronized void resize(long window, long now) {
    if (window / SLICES != sliceLength) {
      Arrays.fill(totalAtStart, total.sum() - atLeast(now));
      sliceLength = window / SLICES;
      slice = now / sliceLength;
      sliceEndsAt = (slice + 1) * sliceLength;
    }
  }

  private synchronized long sumOfSlices(int slices, long now) {
    advance(now);
    return total.sum() - totalAtStart[index(slice - slices + 1)];
  }

  private synchronized void advance(long now) {
    if (now < sliceEndsAt) {
      return;
    }
    long current = now / sliceLength;
    long sum = total.sum();
    for (long next = Math.max(slice + 1, current - SLICES); next <= current; next++) {
      totalAtStart[index(next)] = sum;
    }
    slice = current;
    sliceEndsAt = (current + 1) * sliceLength;
  }

  private static int index(long slice) {
    return (int) Math.floorMod(slice, SLICES + 1L);
  }
}
