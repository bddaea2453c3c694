package outrigger.jdbc;

/** What an operation means for its transaction, whether it came as a method or as SQL. */
enum Action {
  STATEMENT,
  /** Never refused: an application that swallowed that would autocommit what follows. */
  BEGIN,
  SAVEPOINT,
  COMMIT,
  ROLLBACK,
  ROLLBACK_TO_SAVEPOINT,
  /** A check of health, a prepare, or SQL of the driver's own. */
  HOUSEKEEPING,
  CLOSE;

  /** Whether it only cleans up or checks health, and so is never refused, counted or cancelled. */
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
