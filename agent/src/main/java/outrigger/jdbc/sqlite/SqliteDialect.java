package outrigger.jdbc.sqlite;

import java.lang.reflect.InvocationTargetException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import outrigger.jdbc.Diagnosis;
import outrigger.jdbc.Dialect;
import outrigger.jdbc.Syntax;
import outrigger.jdbc.Trait;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/**
 * SQLite, whose session is its native database. A cancel interrupts all that the session has open.
 */
final class SqliteDialect extends Dialect {
  private static final NamedField CONNECTION = new NamedField("conn");
  private static final NamedField DATABASE = new NamedField("db");
  private static final NamedField SQL = new NamedField("sql");
  private static final NamedField BATCH = new NamedField("batch");
  private static final NamedField BATCH_SIZE = new NamedField("batchPos");
  private static final FieldPath AUTO_COMMIT = new FieldPath("connectionConfig?.autoCommit");
  private static final NamedMethod INTERRUPT = new NamedMethod("interrupt");
  private static final NamedMethod EXEC = new NamedMethod("_exec", String.class);

  /** Where the driver runs SQL of its own after the statement has committed. */
  private static final List<String> AFTERWARDS =
      Arrays.asList("updateGeneratedKeys", "ensureAutoCommit");

  SqliteDialect() {
    super(Syntax.SQLITE, Trait.CANCEL_SPOILS_READS);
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
  protected @Nullable Connection connectionOf(Statement statement) throws IllegalAccessException {
    return (Connection) CONNECTION.read(statement);
  }

  @Override
  protected @Nullable Object sessionOf(Connection connection) throws IllegalAccessException {
    return DATABASE.read(connection);
  }

  @Override
  protected @Nullable String sqlOf(PreparedStatement statement) throws IllegalAccessException {
    return (String) SQL.read(statement);
  }

  @Override
  protected List<String> entriesOf(Statement statement) throws IllegalAccessException {
    Object[] entries = (Object[]) BATCH.read(statement);
    return strings(
        entries == null
            ? null
            : Arrays.asList(entries).subList(0, (int) BATCH_SIZE.readNumber(statement)));
  }

  @Override
  protected boolean isClosed(Connection connection, Object session) throws SQLException {
    return connection.isClosed();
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
      EXEC.call(DATABASE.require(connection), "begin");
    } catch (InvocationTargetException stillOpen) {
      // Then there is one to roll back.
    }
  }
}
