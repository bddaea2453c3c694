package outrigger.jdbc;

import java.sql.CallableStatement;

/**
 * What an operation that failed may have left behind, and so what can be said and done about it.
 */
final class Stakes {
  private Stakes() {}

  static boolean mayWrite(Work work) {
    return work.action == Action.STATEMENT && !isQuery(work);
  }

  static boolean isQuery(Work work) {
    String sql = work.sql;
    return sql != null && !work.isBatch() && work.dialect.effects.isQuery(sql);
  }

  /** Whether some of it may have been committed although the database confirmed the cancel. */
  static boolean mayCommitInPart(Work work) {
    if (work.action != Action.STATEMENT && work.action != Action.BEGIN) {
      return false;
    }
    return (work.inTransaction && mayEndTransaction(work))
        || (work.mayAutoCommit && hasParts(work));
  }

  /** What follows a rollback may run in autocommit. */
  private static boolean mayEndTransaction(Work work) {
    return work.hasAmongSeveral(Action.COMMIT)
        || work.hasAmongSeveral(Action.ROLLBACK)
        || (work.dialect.has(Trait.COMMITS_UNASKED)
            && work.texts().stream().anyMatch(work.dialect.effects::mayCommitUnasked));
  }

  private static boolean hasParts(Work work) {
    return work.isBatch()
        || work.statement instanceof CallableStatement
        || work.isSeveral()
        || work.texts().stream().anyMatch(work.dialect.effects::isProcedure);
  }

  /** Whether stopping it may leave open a transaction of its own making, of which nobody knows. */
  static boolean mayStrandTransaction(Work work) {
    return !work.dialect.has(Trait.EXACT_STATE)
        && work.action == Action.STATEMENT
        && !work.inTransaction
        && !work.beginsTransaction()
        && hasParts(work);
  }

  /** Whether some of it may have been committed, given that its reply was lost. */
  static boolean mayCommit(Work work) {
    return work.action == Action.COMMIT
        || work.point.finishesBranch()
        || mayCommitInPart(work)
        || (work.action == Action.STATEMENT && work.mayAutoCommit && !isPlainRead(work));
  }

  /** Whether running it again after a {@link Diagnosis#CONFLICT} can double nothing. */
  static boolean isRepeatable(Work work, boolean tablesAreTransactional) {
    String sql = work.sql;
    return work.dialect.has(Trait.UNDOES_CONFLICTS)
        && work.point == JdbcPoint.EXECUTE
        && work.action == Action.STATEMENT
        && !work.inTransaction
        && !(work.statement instanceof CallableStatement)
        && sql != null
        && work.dialect.effects.isAtomic(sql)
        && (tablesAreTransactional
            || !work.dialect.has(Trait.HAS_NON_TRANSACTIONAL_TABLES)
            || isPlainRead(work));
  }

  private static boolean isPlainRead(Work work) {
    String sql = work.sql;
    return sql != null && !work.isBatch() && work.dialect.effects.isPlainRead(sql);
  }
}
