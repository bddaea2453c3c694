package outrigger.jdbc;

import org.jspecify.annotations.Nullable;

/** The kinds of method that are woven in drivers. */
public enum JdbcPoint {
  /** Opens a connection, through the driver or a data source. */
  CONNECT,
  EXECUTE,
  EXECUTE_BATCH,
  /** Runs one entry, in a driver that goes on with a batch after an entry was cancelled. */
  BATCH_ENTRY,
  /** Sets a parameter from a stream or a large object. */
  BIND_STREAM,
  /** Sets a parameter from any object. */
  BIND_OBJECT,
  /** Asks the server for more rows. */
  FETCH,
  /** A method of a statement or a result that now and then asks the server for more. */
  MAYBE_FETCH,
  /** Reads from the socket of a connection that has streamed a result. */
  STREAM_READ,
  /** A method has thrown in which the driver may have wrapped an error of the agent's. */
  FAILED,
  /** Sends the driver's own cancel, on a connection of its own. */
  CANCEL,

  /** The application cancels a statement, which matters only while a fault holds that up. */
  CANCEL_STATEMENT,
  COMMIT,
  SET_AUTO_COMMIT,
  /** With or without a savepoint. */
  ROLLBACK,
  SET_SAVEPOINT,
  RELEASE_SAVEPOINT,
  SET_ISOLATION,
  VALIDATE,
  /** Prepares a statement, in a driver that may ask the server to. */
  PREPARE,
  /** Any other method of a connection or a statement that may make a round trip. */
  CHORE,
  /** A method that wrappers pass on and applications hardly call: see {@link Probe}. */
  PROBE,
  CLOSE,
  ABORT,
  XA_START,
  XA_END,
  XA_PREPARE,
  XA_COMMIT,
  XA_ROLLBACK,
  XA_RECOVER;

  boolean isXa() {
    return compareTo(XA_START) >= 0;
  }

  boolean finishesBranch() {
    return this == XA_PREPARE || this == XA_COMMIT;
  }

  /** What a method of a connection does, given its first argument. */
  Action actionWith(@Nullable Object first) {
    switch (this) {
      case COMMIT:
        return Action.COMMIT;
      case ROLLBACK:
        return first == null ? Action.ROLLBACK : Action.ROLLBACK_TO_SAVEPOINT;
      case SET_SAVEPOINT:
        return Action.SAVEPOINT;
      case RELEASE_SAVEPOINT:
        return Action.STATEMENT;
      case CLOSE:
      case ABORT:
        return Action.CLOSE;
      default:
        return Action.HOUSEKEEPING;
    }
  }
}
