package outrigger.engine.breaker;

/** The states of a breaker, as operators see them. */
public enum BreakerState {
  CLOSED,
  OPEN,
  HALF_OPEN,
  FORCED_OPEN,
  FORCED_CLOSED
}
