package outrigger.engine;

/** What the attempt loop wants done next. */
public enum Step {
  /** Make an attempt now, and report how it ended. */
  RUN,
  /** Wait until {@link Call#wakeAt} or until woken, then call {@link Call#resume}. */
  WAIT,
  /** The call is over: hand the application what the last attempt gave. */
  DELIVER,
  /** The call is over: throw the agent's own error, for {@link Call#cause}. */
  FAIL
}
