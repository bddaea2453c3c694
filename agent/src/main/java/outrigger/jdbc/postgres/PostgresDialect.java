package outrigger.jdbc.postgres;

import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import outrigger.jdbc.JdbcPoint;
import outrigger.jdbc.KnownDialect;
import outrigger.jdbc.Syntax;
import outrigger.jdbc.Trait;
import outrigger.jdbc.TransactionState;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** pgjdbc, whose session is its query executor or, before 9.4.1210, its protocol connection. */
final class PostgresDialect extends KnownDialect {
  private static final NamedField URL_OF_CONNECTION = new NamedField("creatingURL");
  private static final NamedField AUTO_COMMIT = new NamedField("autoCommit");
  private static final FieldPath SESSION_OF_EXECUTOR = new FieldPath("protoConnection?");
  private static final NamedField TRANSACTION_STATE = new NamedField("transactionState");
  private static final FieldPath SOCKET = new FieldPath("pgStream.connection");

  private static final NamedField CONNECTION_WARNING = new NamedField("firstWarning");
  private static final NamedMethod SEND_QUERY_CANCEL = new NamedMethod("sendQueryCancel");
  private static final NamedMethod SERVER_MESSAGE = new NamedMethod("getServerErrorMessage");
  private static final NamedMethod ROUTINE = new NamedMethod("getRoutine");

  PostgresDialect() {
    super(
        new Fields(
            "connection",
            "queryExecutor|protoConnection",
            "preparedQuery.key?.sql?",
            "batchStatements",
            "conn"),
        Syntax.POSTGRES,
        Trait.EXACT_STATE,
        Trait.CANCELS_COMMITS,
        Trait.UNDOES_CONFLICTS);
  }

  @Override
  protected @Nullable String urlOfConnect(@Nullable Object driver, @Nullable Object url) {
    return urlStartingWith("jdbc:postgresql:", url);
  }

  @Override
  protected String urlOf(Connection connection) throws IllegalAccessException {
    return (String) URL_OF_CONNECTION.require(connection);
  }

  @Override
  protected @Nullable Object sessionOfPart(JdbcPoint point, Object woven)
      throws IllegalAccessException {
    return SESSION_OF_EXECUTOR.read(woven);
  }

  @Override
  protected boolean isAutoCommit(Connection connection, Object session)
      throws IllegalAccessException {
    return AUTO_COMMIT.isSet(connection);
  }

  /** It is an enum or, before 9.4.1210, a number. In both, idle comes first. */
  @Override
  @SuppressWarnings("EnumOrdinal")
  protected TransactionState transactionState(Connection connection, Object session)
      throws IllegalAccessException {
    Object state = TRANSACTION_STATE.require(session);
    int number = state instanceof Enum ? ((Enum<?>) state).ordinal() : (Integer) state;
    return number == 0 ? TransactionState.NONE : TransactionState.OPEN;
  }

  @Override
  protected @Nullable Socket socketOf(Connection connection, Object session)
      throws IllegalAccessException {
    return (Socket) SOCKET.read(session);
  }

  /** Not {@code Statement.cancel}: its caller would wait for it, and it fails after a cut. */
  @Override
  protected boolean cancel(Connection connection, Object session, @Nullable Statement statement)
      throws ReflectiveOperationException {
    SEND_QUERY_CANCEL.call(session);
    return true; // it returns once the server has signalled, and an idle session ignores that
  }

  /** A cancel ends the wait for a synchronous standby with a warning, and the commit returns. */
  @Override
  protected boolean isUnconfirmed(Connection connection, @Nullable Statement statement)
      throws ReflectiveOperationException, SQLException {
    SQLWarning last =
        statement != null
            ? statement.getWarnings()
            : (SQLWarning) CONNECTION_WARNING.read(connection);
    while (last != null && last.getNextWarning() != null) {
      last = last.getNextWarning();
    }
    if (last == null || !last.getClass().getName().endsWith(".PSQLWarning")) {
      return false;
    }
    return "SyncRepWaitForLSN".equals(ROUTINE.call(SERVER_MESSAGE.require(last)));
  }

  @Override
  protected SQLException error(Connection connection, String message, String state, int code)
      throws ReflectiveOperationException {
    Class<?> type = classBeside(connection, "org.postgresql.util.ServerErrorMessage");
    String fields = "SERROR\0C" + state + "\0M" + message + "\0";
    boolean takesLevel =
        Stream.of(type.getConstructors()).noneMatch(each -> each.getParameterCount() == 1);
    Object fromServer =
        takesLevel
            ? type.getConstructor(String.class, int.class).newInstance(fields, 0)
            : type.getConstructor(String.class).newInstance(fields);
    return (SQLException)
        classBeside(connection, "org.postgresql.util.PSQLException")
            .getConstructor(type)
            .newInstance(fromServer);
  }

  @Override
  protected SQLException stopped(Connection connection, boolean byTimeout)
      throws ReflectiveOperationException {
    return error(connection, "canceling statement due to user request", "57014", 0);
  }
}
