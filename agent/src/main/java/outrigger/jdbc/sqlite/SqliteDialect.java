package outrigger.jdbc.sqlite;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import outrigger.jdbc.Diagnosis;
import outrigger.jdbc.KnownDialect;
import outrigger.jdbc.Syntax;
import outrigger.jdbc.Trait;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/**
 * SQLite, whose session is its native database. A cancel interrupts all that the session has open.
 */
final class SqliteDialect extends KnownDialect {
  private static final NamedField QUERY_TIMEOUT = new NamedField("queryTimeout");
  private static final FieldPath AUTO_COMMIT = new FieldPath("connectionConfig?.autoCommit");
  private static final NamedMethod INTERRUPT = new NamedMethod("interrupt");
  private static final NamedMethod EXEC = new NamedMethod("_exec", String.class);

  /** Where the driver runs SQL of its own after the statement has committed. */
  private static final List<String> AFTERWARDS =
      Arrays.asList("updateGeneratedKeys", "ensureAutoCommit");

  SqliteDialect() {
    super(
        new Fields("conn", "db", "sql", "batch", ""),
        Syntax.SQLITE,
        Trait.CANCEL_SPOILS_READS,
        Trait.SAVEPOINT_BEGINS);
  }

  @Override
  protected @Nullable String urlOfConnect(@Nullable Object source, @Nullable Object url) {
    return urlStartingWith("jdbc:sqlite:", url);
  }

  @Override
  protected @Nullable String urlOf(Connection connection) throws SQLException {
    return connection.isClosed() ? null : connection.getMetaData().getURL();
  }

  @Override
  protected boolean isAutoCommit(Connection connection, Object session)
      throws IllegalAccessException {
    return AUTO_COMMIT.isSet(connection);
  }

  @Override
  protected boolean isEmbedded(Object session) {
    return true;
  }

  @Override
  protected boolean cancel(Connection connection, Object session, @Nullable Statement statement)
      throws ReflectiveOperationException {
    INTERRUPT.call(session);
    return true; // the next statement clears it
  }

  @Override
  protected Diagnosis diagnose(SQLException error) {
    switch (error.getErrorCode()) {
      case 5: // busy
      case 6: // locked
        return Diagnosis.CONFLICT;
      case 9: // interrupted
        return Diagnosis.CANCELLED;
      case 7: // out of memory
      case 10: // I/O error
      case 13: // disk full
      case 14: // cannot open
        return Diagnosis.SICK;
      default:
        if (error.getSQLState() != null) {
          return Diagnosis.byStandard(error); // an injected one, since the driver sets no state
        }
        return Diagnosis.ANSWERED;
    }
  }

  @Override
  protected boolean provesUndone(Throwable thrown) {
    return Stream.of(thrown.getStackTrace())
        .noneMatch(frame -> AFTERWARDS.contains(frame.getMethodName()));
  }

  /**
   * An interrupted write takes its whole transaction with it. The driver's rollback would then fail
   * before it began the next, and leave every later statement to commit by itself.
   */
  @Override
  protected void beforeRollback(Connection connection) throws ReflectiveOperationException {
    try {
      EXEC.call(requireNonNull(sessionOf(connection)), "begin");
    } catch (InvocationTargetException stillOpen) {
      // Then there is one to roll back.
    }
  }

  /** Older versions give the connection's timeout for locks instead, in milliseconds. */
  @Override
  protected long queryTimeout(Statement statement) throws SQLException {
    return (QUERY_TIMEOUT.existsIn(statement) ? SECONDS : MILLISECONDS)
        .toNanos(statement.getQueryTimeout());
  }
}
