package outrigger.engine.bulkhead;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;
import outrigger.config.BulkheadSettings;

/** A destination's places. Waiters are served in order, and no newcomer passes them. */
public final class Bulkhead {
  /** The word counts taken places in its low half and waiters in its high half. */
  private static final long ONE_WAITER = 1L << 32;

  /** The word sits amid empty cells: every caller writes it, and nothing else should suffer. */
  private static final int WORD = 8;

  private final AtomicLongArray cells = new AtomicLongArray(2 * WORD);
  private final Set<Waiter> queue = new LinkedHashSet<>();
  private volatile int limit = Integer.MAX_VALUE;

  /** Takes a place if one is free and nobody waits. */
  public boolean tryEnter() {
    // Adding first costs one exchange of the cache line; looking first would cost two.
    if (cells.getAndIncrement(WORD) < limit) {
      return true;
    }
    leave();
    return false;
  }

  /** Takes a place even beyond the limit, for work that is already under way. */
  public void force() {
    cells.getAndIncrement(WORD);
  }

  public void leave() {
    if (cells.decrementAndGet(WORD) >= ONE_WAITER) {
      admitWaiters();
    }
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

  /** Leaves the queue. False if the waiter was admitted first, and so has a place. */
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

  public int taken() {
    return (int) cells.get(WORD);
  }

  private void admitWaiters() {
    for (Waiter waiter = admitFirst(); waiter != null; waiter = admitFirst()) {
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
