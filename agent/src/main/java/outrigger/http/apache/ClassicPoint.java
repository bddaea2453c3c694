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
  /** Beneath {@link #SEND}, which an application's own executor of requests may go around. */
  WRITE,
  /** Some versions drop a connection that is leased just as the wait for it is cancelled. */
  LEASE,

  // These go to the thread's exchange, and each generation has some of them.
  ASK_POOL,
  CONNECT,
  OWN_RETRIES,
  OWN_BACKOFF,
  MAIN_STEP,
  READ_STATUS,
  OPEN_BODY
}
