package outrigger.engine;

/** What a call must pass before it runs, and how far it counts. */
public enum Admission {
  /** The breaker and the bulkhead. */
  REQUIRED(true),
  /** Nothing, since it is part of work that was admitted. It is counted and judged. */
  GRANTED(true),
  /** Nothing, since it is part of work that another destination admitted. It is only counted. */
  ELSEWHERE(true),
  /**
   * Nothing, but it serves as a probe where one is free: it may be all that tries a dead server.
   */
  UNREFUSED(true),
  /**
   * A breaker that is open. It waits for something local, so it has only the deadline, is never
   * judged, and is counted only if it is refused or late.
   */
  LOCAL_WAIT(false),
  /** The same, once the breaker has been passed. */
  ADMITTED_WAIT(false),
  /** Nothing. Few of its kind reach the server, so it is counted and judged only if it is late. */
  INCIDENTAL(false),
  /** Nothing, and it is never counted: it cleans up or checks health, and only gets a deadline. */
  EXEMPT(false);

  final boolean alwaysCounted;

  Admission(boolean alwaysCounted) {
    this.alwaysCounted = alwaysCounted;
  }

  /** For a call that is counted alike, and whose {@link Shadow} meets the policies in its place. */
  Admission unguarded() {
    if (alwaysCounted) {
      return ELSEWHERE;
    }
    return this == LOCAL_WAIT ? ADMITTED_WAIT : this;
  }
}
