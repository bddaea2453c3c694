package outrigger.engine.time;

/** Monotonic time in nanoseconds, always positive, so that instants compare as plain numbers. */
public interface Clock {
  /** An instant that is never reached. */
  long NEVER = Long.MAX_VALUE;

  long now();

  /** Blocks until that instant at most. Like {@link LockSupport#park()}, it may return early. */
  void parkUntil(long instant);
}
