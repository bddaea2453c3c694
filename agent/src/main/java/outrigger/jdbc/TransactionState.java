package outrigger.jdbc;

/** What a driver knows, without a round trip, of the transaction on the server. */
public enum TransactionState {
  /** One is open, or the next statement will open one. */
  OPEN,
  NONE,
  /** It may be that autocommit is off, so whatever the last statement was, it ended nothing. */
  UNCHANGED,
  /** The agent has to go by the SQL and the calls that it has seen. */
  UNKNOWN
}
