package outrigger.engine.traffic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import outrigger.support.Frames;

/** Samples of where a destination's calls are made. They thin out while they show nothing new. */
public final class CallSites {
  private static final int MAX_KEPT = 20;
  private static final long SHORTEST_GAP = MILLISECONDS.toNanos(1);
  private static final long LONGEST_GAP = SECONDS.toNanos(10);

  private final Set<String> withoutTimeout = new TreeSet<>();
  private long gap = SHORTEST_GAP;
  private volatile long nextAt;

  public boolean isDue(long now) {
    return now >= nextAt;
  }

  /** Notes the call that the current thread is making. */
  public void sample(boolean hasOwnTimeout, long now) {
    nextAt = now + LONGEST_GAP; // so that few other threads do the same meanwhile
    add(hasOwnTimeout ? "" : Frames.ofApplication(new Throwable().getStackTrace()), now);
  }

  /** Those that had no timeout of their own. */
  public synchronized List<String> withoutTimeout() {
    return new ArrayList<>(withoutTimeout);
  }

  private synchronized void add(String site, long now) {
    boolean isNew = !site.isEmpty() && withoutTimeout.size() < MAX_KEPT && withoutTimeout.add(site);
    gap = isNew ? SHORTEST_GAP : Math.min(2 * gap, LONGEST_GAP);
    nextAt = now + gap;
  }
}
