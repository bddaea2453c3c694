package outrigger.jdbc;

/** The kinds of method that are woven in every driver. */
public enum JdbcPoint {
  /** Opens a connection, through the driver or a data source. */
  CONNECT,
  /** Gives the milliseconds after which a driver that connects on its own thread gives up. */
  LOGIN_TIMEOUT,
  /** Prepares a statement, in a driver that may ask the server to. */
  PREPARE,
  EXECUTE,
  EXECUTE_BATCH,
  /** Runs one entry, in a driver that goes on with a batch after an entry was cancelled. */
  BATCH_ENTRY,
  /** Sends a cancel on a connection of its own. It is woven into the session. */
  CANCEL,
  COMMIT,
  SET_AUTO_COMMIT,
  /** Runs the driver's own SQL, which also ends XA branches. */
  OWN_SQL,
  /** With or without a savepoint. */
  ROLLBACK,
  SET_SAVEPOINT,
  RELEASE_SAVEPOINT,
  VALIDATE,
  CLOSE
}
