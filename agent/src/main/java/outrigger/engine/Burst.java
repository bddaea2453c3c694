package outrigger.engine;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets a reader that keeps getting data skip the clock. For one short tick its reads only flip a
 * word, from which the watchdog learns whether the reader is waiting or has gone away.
 */
final class Burst extends AtomicInteger {
  /** About 17 ms. Ticks are aligned, so that one sweep ends all bursts. */
  static final long TICK = 1L << 24;

  private static final long QUICK = MICROSECONDS.toNanos(200);
  private static final int QUICK_READS_FIRST = 8;
  private static final int OFF = 0;
  private static final int READING = 1;
  private static final int AWAY = 2;

  private int quickReads;

  /** Counts a read that is timed, and tells whether they come so fast that a burst pays. */
  boolean pays(long sinceLastRead) {
    quickReads = sinceLastRead < QUICK ? quickReads + 1 : 0;
    return quickReads >= QUICK_READS_FIRST;
  }

  /** Begins in a read, and gives the instant at which it must be stopped. */
  long begin(long now) {
    set(READING);
    return (now | (TICK - 1)) + 1;
  }

  boolean isOn() {
    return get() != OFF;
  }

  boolean tryBeginRead() {
    return compareAndSet(AWAY, READING);
  }

  boolean tryEndRead() {
    return compareAndSet(READING, AWAY);
  }

  /** Tells whether the reader is in a read. */
  boolean stop() {
    return getAndSet(OFF) == READING;
  }
}
