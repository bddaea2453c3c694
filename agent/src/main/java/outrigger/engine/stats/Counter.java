package outrigger.engine.stats;

import org.jspecify.annotations.Nullable;

/** What is counted for each destination. */
public enum Counter {
  CALLS,
  SUCCESSES,
  FAILURES,
  ATTEMPTS,
  TIMEOUTS,
  RETRIES,
  RETRY_SUCCESSES,
  RETRIES_DENIED,
  REJECTED_BY_BREAKER,
  REJECTED_BY_BULKHEAD,
  FALLBACKS,
  WOULD_HAVE_TIMED_OUT,
  WOULD_HAVE_REJECTED;

  /** What it is counted as where it only would have happened, if it is counted at all. */
  public @Nullable Counter inShadow() {
    if (this == TIMEOUTS) {
      return WOULD_HAVE_TIMED_OUT;
    }
    return this == REJECTED_BY_BREAKER || this == REJECTED_BY_BULKHEAD ? WOULD_HAVE_REJECTED : null;
  }
}
