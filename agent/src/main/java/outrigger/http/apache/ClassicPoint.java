package outrigger.http.apache;

/** The hooks of Apache's three generations of blocking clients, which are built alike. */
public enum ClassicPoint {
  /** The whole call, which can simply run again. */
  EXECUTE,
  SEND,
  POOL_CONNECTION,
  CLOSE_CONNECTION,
  /** After an error the client forgets the body, and a later read would see a clean end. */
  FORGET_BODY,
  /** The application's abort, where the client cannot be made to pass it on. */
  ABORT,
  TRAILERS,

  // These go to the thread's exchange, and each generation has some of them.
  ASK_POOL,
  CONNECT,
  OWN_RETRIES,
  OWN_BACKOFF,
  MAIN_STEP,
  OPEN_BODY
}
