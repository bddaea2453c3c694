package outrigger.engine;

/** What an attempt has shown. */
public enum Outcome {
  /** The destination answered, if only to say that the request was wrong. */
  SUCCESS,
  FAILURE,
  /** The call failed and the destination need not be sick: throttling, a local pool, a lock. */
  EXCUSED_FAILURE,
  /** The application gave up or misused its client. */
  CANCELLED
}
