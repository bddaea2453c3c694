package outrigger.engine;

/** What a call must pass before it runs. */
public enum Admission {
  /** The breaker and the bulkhead. */
  REQUIRED,
  /** Nothing, since it is part of work that was admitted. It is counted and judged. */
  GRANTED,
  /** Nothing, and it is not counted: it cleans up or checks health, and only gets a deadline. */
  EXEMPT
}
