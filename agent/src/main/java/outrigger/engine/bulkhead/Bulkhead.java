package outrigger.engine.bulkhead;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;
import outrigger.config.BulkheadSettings;

/**
 * A destination's places. Waiters are served in order, and no newcomer passes them.
 *
 * <p>One counter would make all callers fight over its cache line, so the first few slots each mark
 * their place in a cell of their own. A caller marks first and counts afterwards: of two that race,
 * at least one sees the other, and the limit is never passed.
 */
public final class Bulkhead {
  /** The slots below this have their own cells. It also stands for a place that has no slot. */
  public static final int ANY_SLOT = 8;

  /** A cache line, in longs. */
  private static final int SPACING = 8;

  /** The cell that counts all other places in its low half, and the waiters in its high half. */
  private static final int WORD = (ANY_SLOT + 1) * SPACING;

  private static final long ONE_WAITER = 1L << 32;

  private final AtomicLongArray cells = new AtomicLongArray(WORD + SPACING);
  private final Set<Waiter> queue = new LinkedHashSet<>();
  private volatile int limit = Integer.MAX_VALUE;

  /** Takes a place for the occupant of a slot, if one is free and nobody waits. */
  public boolean tryEnter(int slot) {
    if (markAndCount(slot)) {
      return true;
    }
    boolean entered;
    // Two that raced for the last place may both have stepped back. Now they go one at a time.
    synchronized (this) {
      entered = markAndCount(slot);
    }
    admitWaiters(); // the passing mark may have held one up
    return entered;
  }

  /** Takes a place even beyond the limit, for work that is already under way. */
  public void force(int slot) {
    add(slot, 1);
  }

  /** Gives up the place that was taken for that slot, before the slot itself is given up. */
  public void leave(int slot) {
    add(slot, -1);
    admitWaiters();
  }

  /** Turns a slot's place into one of {@link #ANY_SLOT}. */
  public synchronized void untie(int slot) {
    add(ANY_SLOT, 1);
    add(slot, -1);
  }

  /** Joins the queue, unless it is full. {@code onAdmission} may run before this returns. */
  public @Nullable Waiter enqueue(int maxQueue, Runnable onAdmission) {
    Waiter waiter = new Waiter(onAdmission);
    synchronized (this) {
      if (queue.size() >= maxQueue) {
        return null;
      }
      queue.add(waiter);
      cells.addAndGet(WORD, ONE_WAITER);
    }
    admitWaiters(); // a place may have come free before the waiter showed
    return waiter;
  }

  /**
   * Leaves the queue. False if the waiter was admitted first, and so has a place of {@link
   * #ANY_SLOT}.
   */
  public synchronized boolean withdraw(Waiter waiter) {
    boolean waiting = queue.remove(waiter);
    if (waiting) {
      cells.addAndGet(WORD, -ONE_WAITER);
    }
    return waiting;
  }

  /** Calls keep their places when the limit falls; waiters move up when it rises. */
  public void retune(@Nullable BulkheadSettings settings) {
    limit = settings == null ? Integer.MAX_VALUE : settings.maxConcurrent;
    admitWaiters();
  }

  public boolean hasWaiters() {
    return cells.get(WORD) >= ONE_WAITER;
  }

  public int taken() {
    return marked() + (int) cells.get(WORD);
  }

  private boolean markAndCount(int slot) {
    add(slot, 1);
    // The word is read after the marks, so that a place being untied is not missed in both.
    if (cells.get(WORD) + ANY_SLOT <= limit || marked() + cells.get(WORD) <= limit) {
      return true;
    }
    add(slot, -1);
    return false;
  }

  private void add(int slot, int places) {
    if (slot < ANY_SLOT) {
      cells.set(cellOf(slot), Math.max(places, 0));
    } else {
      cells.addAndGet(WORD, places);
    }
  }

  private int marked() {
    int marked = 0;
    for (int slot = 0; slot < ANY_SLOT; slot++) {
      marked += (int) cells.get(cellOf(slot));
    }
    return marked;
  }

  private static int cellOf(int slot) {
    return (slot + 1) * SPACING;
  }

  private void admitWaiters() {
    while (hasWaiters()) {
      Waiter waiter = admitFirst();
      if (waiter == null) {
        return;
      }
      waiter.onAdmission.run();
    }
  }

  private synchronized @Nullable Waiter admitFirst() {
    if (queue.isEmpty() || taken() >= limit) {
      return null;
    }
    // No newcomer can take the place meanwhile, since the word shows a waiter.
    cells.addAndGet(WORD, 1 - ONE_WAITER);
    Waiter first = queue.iterator().next();
    queue.remove(first);
    first.admitted = true;
    return first;
  }

  /** A call in the queue. */
  public static final class Waiter {
    private final Runnable onAdmission;
    private volatile boolean admitted;

    private Waiter(Runnable onAdmission) {
      this.onAdmission = onAdmission;
    }

    public boolean isAdmitted() {
      return admitted;
    }
  }
}
