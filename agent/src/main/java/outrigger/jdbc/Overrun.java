package outrigger.jdbc;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the application is told of an operation whose time ran out while it was with the driver. */
final class Overrun {
  /** Bad data, a constraint, the syntax, and errors that the user's own routines raise. */
  private static final List<String> CLEAR_ANSWERS = Arrays.asList("22", "23", "42", "45", "P0");

  private final Work work;
  private final Session session;
  private final Transaction transaction;
  private final String why;

  Overrun(Work work, Session session, String why) {
    this.work = work;
    this.session = session;
    transaction = session.transaction;
    this.why = why;
  }

  /** Gives the agent's error, or null where the driver's result or error stands. */
  @Nullable SQLException verdict(@Nullable Throwable thrown, @Nullable Ladder ladder)
      throws ReflectiveOperationException, SQLException {
    Diagnosis diagnosis = thrown == null ? Diagnosis.ANSWERED : Diagnosis.of(thrown, work.dialect);
    boolean hit = thrown != null && mayAnswerCancel(thrown, diagnosis);
    boolean cut = ladder != null && ladder.fence(hit);
    boolean sentCancel = ladder != null && ladder.sentCancel();
    if (thrown == null) {
      return afterResult(cut, sentCancel);
    }
    // A batch shows only its first error, and the cancel may have hit a later entry.
    boolean cancelled =
        diagnosis == Diagnosis.CANCELLED
            || (sentCancel && (hit || (work.isBatch() && diagnosis != Diagnosis.DISCONNECTED)));
    if (!cut && !cancelled) {
      return null;
    }
    if (cut && work.commitsTransaction()) {
      transaction.breakBy(why, true);
    }
    breakTransaction(false);
    return afterFailure(thrown, cut, !cut && work.dialect.provesUndone(thrown));
  }

  /** Servers have many errors for a cancel, by what the statement was doing when it came. */
  private boolean mayAnswerCancel(Throwable thrown, Diagnosis diagnosis) {
    String state =
        thrown instanceof SQLException ? String.valueOf(((SQLException) thrown).getSQLState()) : "";
    return (thrown instanceof SQLException || work.action == Action.FETCH)
        && diagnosis != Diagnosis.DISCONNECTED
        && diagnosis != Diagnosis.REFUSED
        && diagnosis != Diagnosis.CONFLICT
        && CLEAR_ANSWERS.stream().noneMatch(state::startsWith);
  }

  private SQLException afterFailure(Throwable thrown, boolean cut, boolean undone) {
    if (work.action == Action.FETCH) {
      return fetchEnded(cut);
    }
    boolean unknown = undone ? Stakes.mayCommitInPart(work) : Stakes.mayCommit(work);
    if (cut) {
      return SqlErrors.cut(why, unknown);
    }
    return unknown ? SqlErrors.cancelledInPart(why, thrown) : SqlErrors.cancelled(why);
  }

  /** A result that arrives anyway is returned, so an applied write is never called cancelled. */
  private @Nullable SQLException afterResult(boolean cut, boolean sentCancel)
      throws ReflectiveOperationException, SQLException {
    boolean spoiled = sentCancel && work.dialect.has(Trait.CANCEL_SPOILS_READS);
    if (work.action == Action.FETCH && (spoiled || (cut && work.point == JdbcPoint.STREAM_READ))) {
      breakTransaction(true);
      return fetchEnded(cut);
    }
    if (spoiled && Stakes.isQuery(work)) {
      breakTransaction(true);
      boolean mayHaveWritten = Stakes.mayCommit(work);
      if (cut) {
        return SqlErrors.cut(why, mayHaveWritten);
      }
      return mayHaveWritten ? SqlErrors.cancelledInPart(why, null) : SqlErrors.cancelled(why);
    }
    if (cut && !work.endsTransaction()) {
      breakTransaction(true);
    }
    boolean unconfirmed = sentCancel && work.dialect.isUnconfirmed(work.connection, work.statement);
    return unconfirmed ? SqlErrors.cancelledInPart(why, null) : null;
  }

  /** A streamed write or procedure is still running while its rows are read. */
  private SQLException fetchEnded(boolean cut) {
    if (work.point != JdbcPoint.STREAM_READ || !session.stream.mayCommit) {
      return SqlErrors.fetchEnded(why, cut);
    }
    return cut ? SqlErrors.cut(why, true) : SqlErrors.cancelledInPart(why, null);
  }

  private void breakTransaction(boolean succeeded) throws ReflectiveOperationException {
    if (work.inTransaction || transaction.isOpenAfter(work, succeeded)) {
      transaction.breakBy(why);
    }
  }
}
