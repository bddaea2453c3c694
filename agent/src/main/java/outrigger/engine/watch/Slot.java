package outrigger.engine.watch;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import outrigger.engine.stats.Tally;

/** Room for one call in flight, with the statistics of all calls that have used it. */
final class Slot {
  /** Each word sits amid empty cells, so that no two slots share a cache line. */
  private static final int MIDDLE = 16;

  final SlotTable table;
  final int index;
  final Tally tally;
  private final AtomicIntegerArray taken = new AtomicIntegerArray(2 * MIDDLE);

  /** An occupant that comes back is left here, since storing a reference costs a second fence. */
  private final AtomicReferenceArray<@Nullable Occupant> latest =
      new AtomicReferenceArray<>(2 * MIDDLE);

  Slot(SlotTable table, int index, Tally tally) {
    this.index = index;
    this.table = table;
    this.tally = tally;
  }

  boolean isTaken() {
    return taken.get(MIDDLE) != 0;
  }

  /** For a moment after a claim, this may still give the occupant before. */
  @Nullable Occupant occupant() {
    return isTaken() ? latest.get(MIDDLE) : null;
  }

  boolean tryClaim(Occupant occupant) {
    if (isTaken() || !taken.compareAndSet(MIDDLE, 0, 1)) {
      return false;
    }
    if (latest.get(MIDDLE) != occupant) {
      latest.lazySet(MIDDLE, occupant); // setting its alarm publishes it
    }
    return true;
  }

  void release(boolean comesBack) {
    if (!comesBack) {
      latest.lazySet(MIDDLE, null);
    }
    taken.lazySet(MIDDLE, 0);
  }
}
