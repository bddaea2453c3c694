package outrigger.engine.time;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;

/** A running total that many calls add to. Those in the first few slots need no atomic addition. */
final class Total {
  /** A cache line, in longs. */
  private static final int SPACING = 8;

  private final LongAdder shared = new LongAdder();
  private final AtomicLongArray owned;
  private final int ownedSlots;

  Total(int ownedSlots) {
    this.ownedSlots = ownedSlots;
    owned = new AtomicLongArray(ownedSlots == 0 ? 0 : (ownedSlots + 1) * SPACING);
  }

  /** The caller must be the occupant of the slot with this index. */
  void increment(int slot) {
    if (slot < ownedSlots) {
      int cell = (slot + 1) * SPACING;
      owned.lazySet(cell, owned.get(cell) + 1);
    } else {
      shared.increment();
    }
  }

  long sum() {
    long sum = shared.sum();
    for (int slot = 0; slot < ownedSlots; slot++) {
      sum += owned.get((slot + 1) * SPACING);
    }
    return sum;
  }
}
