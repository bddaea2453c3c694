package outrigger.engine;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import outrigger.engine.stats.Counter;

/** Enters what happens to a call in the statistics of the slot that it holds. */
final class Ledger {
  /**
   * Reading the clock is a quarter of what a call costs. That matters only where calls follow each
   * other this closely, as on an embedded database, and there are then so many successes that
   * timing a random few gives the same percentiles.
   */
  private static final long BACK_TO_BACK = MICROSECONDS.toNanos(10);

  private static final int SAMPLING_BITS = 4;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final Claim call;
  private boolean counted;
  private boolean neverCounted;
  private boolean shadow;
  private long startedAt = -BACK_TO_BACK;
  private int attempts;

  /** How many successes this call's latency stands for: 1, or when sampling, 0 or many. */
  private int weight;

  Ledger(Claim call) {
    this.call = call;
  }

  void begin(Admission admission, long now) {
    weight = 1;
    if (now - startedAt < BACK_TO_BACK) {
      boolean chosen = (now * GOLDEN_RATIO) >>> (Long.SIZE - SAMPLING_BITS) == 0;
      weight = chosen ? 1 << SAMPLING_BITS : 0;
    }
    counted = admission.alwaysCounted;
    neverCounted = admission == Admission.EXEMPT;
    startedAt = now;
    attempts = 0;
  }

  /** From now on it counts only what would have timed out or been rejected. */
  void countAsShadow() {
    shadow = true;
  }

  boolean isShadow() {
    return shadow;
  }

  boolean isCounted() {
    return counted;
  }

  long startedAt() {
    return startedAt;
  }

  int attempts() {
    return attempts;
  }

  /** Whether the statistics need to know when the call ends, should it succeed. */
  boolean timesSuccess() {
    return counted && weight != 0;
  }

  void count(Counter counter) {
    Counter kept = shadow ? counter.inShadow() : counter;
    if (counted && kept != null) {
      call.ownTally().count(kept);
    }
  }

  /** Counts a timeout or a rejection, and with it a call that is counted only for such. */
  void countMishap(Counter counter) {
    if (!counted && !neverCounted) {
      counted = true;
      count(Counter.CALLS);
      if (attempts > 0) {
        count(Counter.ATTEMPTS);
      }
    }
    count(counter);
  }

  void countAttempt() {
    count(Counter.ATTEMPTS);
    if (++attempts > 1) {
      count(Counter.RETRIES);
    }
  }

  void end(Outcome outcome, long now) {
    if (outcome == Outcome.CANCELLED || !counted || shadow) {
      return;
    }
    boolean failed = outcome != Outcome.SUCCESS;
    count(failed ? Counter.FAILURES : Counter.SUCCESSES);
    if (!failed && attempts > 1) {
      count(Counter.RETRY_SUCCESSES);
    }
    if (failed || weight != 0) {
      call.ownTally().sample(now - startedAt, failed, failed ? 1 : weight, now);
    }
  }
}
