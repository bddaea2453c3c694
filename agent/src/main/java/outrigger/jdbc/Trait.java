package outrigger.jdbc;

/** The ways in which a driver and its database can differ from the plainest kind. */
public enum Trait {
  /** {@link Dialect#transactionState} is right at any time, and not only after a success. */
  EXACT_STATE,
  /** A commit can be cancelled, and is then rolled back or marked as unconfirmed. */
  CANCELS_COMMITS,
  /** DDL, a procedure, a change of isolation or a close may commit the open transaction. */
  COMMITS_UNASKED,
  /** A query that was sent a cancel may seem to succeed, with wrong or missing rows. */
  CANCEL_SPOILS_READS,
  /** The server may end the session along with the statement, as HSQLDB does. */
  CANCEL_MAY_DISCONNECT,
  /** After a {@link Diagnosis#CONFLICT} nothing of an autocommit statement remains. */
  UNDOES_CONFLICTS,
  /** That holds only for some tables. */
  HAS_NON_TRANSACTIONAL_TABLES,
  /** See {@link OuterSavepoint}. */
  SAVEPOINT_BEGINS,
  /** What looks like a fetch may be any round trip, or none. */
  HIDDEN_FETCHES,
  /** The end of an XA branch frees the connection, and any other may finish the branch. */
  DETACHES_BRANCHES;

  @SuppressWarnings("EnumOrdinal") // each call asks for several, and an EnumSet costs more
  final int bit = 1 << ordinal();

  static int maskOf(Trait... traits) {
    int mask = 0;
    for (Trait trait : traits) {
      mask |= trait.bit;
    }
    return mask;
  }
}
