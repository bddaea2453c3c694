package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.config.match.JdbcUrl;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.engine.Destination;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.net.Scope;
import outrigger.net.Wire;

/** Turns a driver's hooks into connects and operations. It is the same for every driver. */
final class JdbcAdapter implements Adapter {
  final Dialect dialect;
  final Services services;

  private final WeakConcurrentMap<Object, Session> sessions = new WeakConcurrentMap<>(false);
  private @Nullable LadderThreads ladderThreads;

  JdbcAdapter(Dialect dialect, Services services) {
    this.dialect = dialect;
    this.services = services;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> hook, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    JdbcPoint point = (JdbcPoint) hook;
    Scope scope = Scope.current();
    // Every driver calls its own woven methods, and only the outermost call counts.
    if (scope instanceof Operation) {
      return point == JdbcPoint.BATCH_ENTRY
          ? ((Operation) scope).batchEntry(requireNonNull(self), second)
          : null;
    }
    Object owner = scope instanceof Wire ? ((Wire) scope).owner() : null;
    if (owner instanceof Connect) {
      return point == JdbcPoint.LOGIN_TIMEOUT ? ((Connect) owner).loginTimeout() : null;
    }
    if (self == null || owner instanceof Ladder) {
      return null;
    }
    switch (point) {
      case CONNECT:
        return connect(self, first);
      case EXECUTE:
        return onStatement(
            (Statement) self,
            first instanceof String ? (String) first : sqlOf((Statement) self),
            false);
      case EXECUTE_BATCH:
        return onStatement((Statement) self, sqlOfBatch((Statement) self), true);
      case CANCEL:
        Session session = sessions.getIfPresent(self);
        return session == null ? null : session.followDriversCancel();
      case LOGIN_TIMEOUT:
      case BATCH_ENTRY:
        return null;
      default:
        return onConnection(point, (Connection) self, first);
    }
  }

  synchronized LadderThreads ladderThreads() {
    if (ladderThreads == null) {
      ladderThreads = new LadderThreads(services.errors);
    }
    return ladderThreads;
  }

  private @Nullable Interception connect(Object source, @Nullable Object first)
      throws ReflectiveOperationException {
    String url = dialect.urlOfConnect(source, first);
    if (url == null || services.destinations.settings().mode() == Mode.OFF) {
      return null;
    }
    Destination destination = services.destinations.of(new JdbcUrl(url));
    Policies policies = destination.policies(Protocol.JDBC);
    return policies.mode == Mode.OFF ? null : new Connect(destination, policies);
  }

  private @Nullable String sqlOf(Statement statement) throws ReflectiveOperationException {
    return statement instanceof PreparedStatement
        ? dialect.sqlOf((PreparedStatement) statement)
        : null;
  }

  /**
   * The entries as one string if any of them controls the transaction, as hardly any batch does.
   */
  private @Nullable String sqlOfBatch(Statement statement) throws ReflectiveOperationException {
    if (statement instanceof PreparedStatement) {
      return sqlOf(statement);
    }
    List<String> entries = dialect.entriesOf(statement);
    for (String entry : entries) {
      if (Sql.actionOf(entry) != Action.STATEMENT || Sql.isSeveral(entry)) {
        return String.join("\n;", entries);
      }
    }
    return null;
  }

  private @Nullable Interception onStatement(
      Statement statement, @Nullable String sql, boolean batch)
      throws ReflectiveOperationException {
    Connection connection = dialect.connectionOf(statement);
    Action action = sql == null ? Action.STATEMENT : Sql.actionOf(sql);
    Operation operation = connection == null ? null : operation(action, connection);
    if (operation != null) {
      operation.work.setStatement(statement, sql, batch);
    }
    return operation;
  }

  private @Nullable Interception onConnection(
      JdbcPoint point, Connection connection, @Nullable Object first)
      throws ReflectiveOperationException {
    Object key = dialect.sessionOf(connection);
    if (key == null || (point == JdbcPoint.PREPARE && dialect.isEmbedded(key))) {
      return null;
    }
    if (point != JdbcPoint.SET_AUTO_COMMIT) {
      return operation(actionOf(point, first), connection);
    }
    boolean commits = Boolean.TRUE.equals(first) && !dialect.isAutoCommit(connection, key);
    Operation operation = operation(commits ? Action.COMMIT : Action.HOUSEKEEPING, connection);
    if (operation != null) {
      operation.work.setSwitchesAutoCommit();
    }
    return operation;
  }

  private static Action actionOf(JdbcPoint point, @Nullable Object first) {
    switch (point) {
      case COMMIT:
        return Action.COMMIT;
      case ROLLBACK:
        return first == null ? Action.ROLLBACK : Action.ROLLBACK_TO_SAVEPOINT;
      case SET_SAVEPOINT:
        return Action.SAVEPOINT;
      case RELEASE_SAVEPOINT:
        return Action.STATEMENT;
      case OWN_SQL:
        Action action = first == null ? Action.HOUSEKEEPING : Sql.actionOf((String) first);
        return action.endsTransaction() ? action : Action.HOUSEKEEPING;
      case CLOSE:
        return Action.CLOSE;
      default:
        return Action.HOUSEKEEPING;
    }
  }

  private @Nullable Operation operation(Action action, Connection connection)
      throws ReflectiveOperationException {
    Object key = dialect.sessionOf(connection);
    if (key == null) {
      return null;
    }
    Session known = sessions.getIfPresent(key);
    Session session = known != null ? known : newSession(connection, key);
    if (session == null) {
      return null;
    }
    Operation operation = session.nextOperation();
    operation.work.setConnection(action, connection, key);
    return operation;
  }

  private @Nullable Session newSession(Connection connection, Object key)
      throws ReflectiveOperationException {
    String url = dialect.urlOf(connection);
    if (url == null) {
      return null;
    }
    sessions.expungeStaleEntries();
    Session made = new Session(this, new JdbcUrl(url));
    Session raced = sessions.putIfAbsent(key, made);
    return raced != null ? raced : made;
  }
}
