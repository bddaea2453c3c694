package outrigger.jdbc;

import org.jspecify.annotations.Nullable;

/** For SQLite, where a savepoint outside a transaction begins one, and its release commits that. */
final class OuterSavepoint {
  private volatile @Nullable String name;

  /** How many savepoints have that name. */
  private int depth;

  /** Gives the work the action that it amounts to. Its transaction must have been sampled. */
  void reinterpret(Work work) {
    if (name != null && !work.inTransaction) {
      name = null;
    }
    String named = work.sql == null ? null : work.dialect.sql.savepointNamedIn(work.sql);
    if (named == null) {
      return;
    }
    if (work.action == Action.SAVEPOINT && !work.inTransaction) {
      name = named;
      depth = 1;
      work.action = Action.BEGIN;
    } else if (named.equalsIgnoreCase(name)) {
      depth += work.action == Action.SAVEPOINT ? 1 : -1;
      work.action = depth > 0 ? work.action : Action.COMMIT;
    }
  }
}
