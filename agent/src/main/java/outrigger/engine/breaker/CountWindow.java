package outrigger.engine.breaker;

import outrigger.config.BreakerSettings;

/** A fixed number of latest results. */
final class CountWindow implements Window {
  private static final int FAILED = 1;
  private static final int SLOW = 2;

  private final byte[] ring;
  private int next;
  private int total;
  private int failed;
  private int slow;

  /** While the ring is full of good results, one more changes nothing and needs no lock. */
  private volatile boolean allGood;

  CountWindow(int size) {
    ring = new byte[size];
  }

  @Override
  public void add(boolean isFailed, boolean isSlow, int slot, long now) {
    if (isFailed || isSlow || !allGood) {
      replaceOldest((isFailed ? FAILED : 0) | (isSlow ? SLOW : 0));
    }
  }

  private synchronized void replaceOldest(int result) {
    failed += (result & FAILED) - (ring[next] & FAILED);
    slow += ((result & SLOW) - (ring[next] & SLOW)) / SLOW;
    ring[next] = (byte) result;
    next = (next + 1) % ring.length;
    total = Math.min(total + 1, ring.length);
    allGood = total == ring.length && failed + slow == 0;
  }

  @Override
  public synchronized long total(long now) {
    return total;
  }

  @Override
  public synchronized long failed(long now) {
    return failed;
  }

  @Override
  public synchronized long slow(long now) {
    return slow;
  }

  @Override
  public boolean adopt(BreakerSettings settings, long now) {
    return settings.windowCalls == ring.length;
  }
}
