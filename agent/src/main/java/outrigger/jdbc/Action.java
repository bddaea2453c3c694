package outrigger.jdbc;

/** What an operation means for its transaction, whether it came as a method or as SQL. */
enum Action {
  STATEMENT,
  /** Gets more of a result. It is never refused, since its statement was admitted. */
  FETCH,
  /** Never refused: an application that swallowed that would autocommit what follows. */
  BEGIN,
  SAVEPOINT,
  COMMIT,
  ROLLBACK,
  ROLLBACK_TO_SAVEPOINT,
  /** A check of health, a prepare, an XA command, or SQL of the driver's or a pool's own. */
  HOUSEKEEPING,
  CLOSE;

  /** Whether it only cleans up or checks health, and so is never refused or counted. */
  boolean isExempt() {
    return this == ROLLBACK
        || this == ROLLBACK_TO_SAVEPOINT
        || this == HOUSEKEEPING
        || this == CLOSE;
  }

  boolean endsTransaction() {
    return this == COMMIT || this == ROLLBACK || this == CLOSE;
  }
}
