package outrigger.engine.watch;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import outrigger.engine.stats.Tally;

/** Room for one call in flight, with the statistics of all calls that have used it. */
final class Slot {
  /** The occupant sits amid empty cells, so that no two slots share a cache line. */
  private static final int MIDDLE = 16;

  final SlotTable table;
  final int index;
  final Tally tally;
  private final AtomicReferenceArray<@Nullable Occupant> cells =
      new AtomicReferenceArray<>(2 * MIDDLE);

  Slot(SlotTable table, int index, Tally tally) {
    this.index = index;
    this.table = table;
    this.tally = tally;
  }

  @Nullable Occupant occupant() {
    return cells.get(MIDDLE);
  }

  boolean tryClaim(Occupant occupant) {
    return cells.get(MIDDLE) == null && cells.compareAndSet(MIDDLE, null, occupant);
  }

  void release() {
    cells.lazySet(MIDDLE, null);
  }
}
