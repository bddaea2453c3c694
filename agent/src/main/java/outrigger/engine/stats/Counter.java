package outrigger.engine.stats;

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
  REJECTED_BY_BULKHEAD
}
