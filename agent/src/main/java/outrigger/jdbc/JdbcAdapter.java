package outrigger.jdbc;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;
import outrigger.engine.fault.Chaos;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.hook.Services;
import outrigger.net.Scope;
import outrigger.net.Wire;
import outrigger.support.Causes;

/** Turns a driver's hooks into connects and operations. It is the same for every driver. */
final class JdbcAdapter implements Adapter {
  final Dialect dialect;
  final Services services;
  final Sessions sessions = new Sessions(this);
  final Branches branches = new Branches();
  final StreamParameters streamParameters = new StreamParameters();

  private final Chaos chaos;
  private @Nullable LadderThreads threads;
  private volatile boolean detached;

  JdbcAdapter(Dialect dialect, Services services) {
    this.dialect = dialect;
    this.services = services;
    chaos = services.destinations.engine.chaos;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> hook, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    JdbcPoint point = (JdbcPoint) hook;
    if (point == JdbcPoint.BIND_OBJECT || point == JdbcPoint.BIND_STREAM) {
      streamParameters.bound(point, requireNonNull(self), second);
      return null;
    }
    if (point == JdbcPoint.CANCEL_STATEMENT) {
      return FaultyOperation.cancel(self) ? new Answer(null) : null;
    }
    Scope scope = Scope.current();
    if (scope == null) {
      return outermost(point, self, first, second, null);
    }
    // Every driver calls its own woven methods, and only the outermost call counts.
    if (scope instanceof Operation && ((Operation) scope).session.adapter == this) {
      return point == JdbcPoint.BATCH_ENTRY
          ? ((Operation) scope).batchEntry(requireNonNull(self), second)
          : null;
    }
    if (scope instanceof Probe && point != JdbcPoint.CONNECT) {
      if (point == JdbcPoint.PROBE && self instanceof Connection && ((Probe) scope).found == null) {
        ((Probe) scope).found = sessionOf((Connection) self);
      }
      return null;
    }
    return isPartOf(scope, point, self)
        ? null
        : outermost(point, self, first, second, scope.innermost(PoolScope.class));
  }

  @Override
  public void detaching() throws ReflectiveOperationException {
    detached = true;
    for (Session session : sessions.all()) {
      Farewell.cutIfBroken(session);
    }
    branches.rollBackLeft(); // last, since a branch may leave its connection meanwhile
  }

  boolean isDetached() {
    return detached;
  }

  synchronized LadderThreads threads() {
    if (threads == null) {
      threads = new LadderThreads(services.errors);
    }
    return threads;
  }

  @Nullable Session sessionOf(@Nullable Connection connection)
      throws ReflectiveOperationException, SQLException {
    Object key = connection == null ? null : dialect.sessionOf(connection);
    return connection == null || key == null ? null : sessions.of(connection, key);
  }

  /** An operation on the connection through which the session was last reached. */
  @Nullable Operation operationOn(Session session, JdbcPoint point, Action action)
      throws ReflectiveOperationException {
    Connection connection = session.connection();
    Object key = connection == null ? null : dialect.sessionOf(connection);
    return connection == null || key == null
        ? null
        : begin(session, point, action, connection, key);
  }

  /** Whether it belongs to a cancel or a connect that is under way on this thread. */
  private boolean isPartOf(Scope scope, JdbcPoint point, @Nullable Object self) {
    Object owner = scope instanceof Wire ? ((Wire) scope).owner() : null;
    if (owner instanceof Connect) {
      Connect connect = (Connect) owner;
      return !(point == JdbcPoint.CONNECT && connect.stepsAsideFor(self))
          && connect.adapter == this;
    }
    return owner instanceof Cancels;
  }

  private @Nullable Interception outermost(
      JdbcPoint point,
      @Nullable Object self,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable PoolScope pool)
      throws Exception {
    if (point == JdbcPoint.CONNECT) {
      String url = dialect.urlOfConnect(self, first);
      return url != null || dialect.followsEveryConnect(self)
          ? new Connect(this, self, url, pool)
          : null;
    }
    if (self == null || point == JdbcPoint.BATCH_ENTRY || point == JdbcPoint.PROBE) {
      return null;
    }
    Operation operation;
    switch (point) {
      case EXECUTE:
      case EXECUTE_BATCH:
        operation = execution(point, self, first);
        break;
      case FAILED:
        return explainFailure(self, (Throwable) requireNonNull(first));
      default:
        return onPart(point, self, first, second, pool);
    }
    return inPool(operation, pool);
  }

  private @Nullable Interception onPart(
      JdbcPoint point,
      Object self,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable PoolScope pool)
      throws Exception {
    if (self instanceof Connection && point != JdbcPoint.CANCEL && !point.isXa()) {
      return inPool(onConnection(point, (Connection) self, first), pool);
    }
    Session session = sessionOfPart(point, self);
    if (point == JdbcPoint.CANCEL) {
      return FaultyOperation.cancel(self)
          ? new Answer(null)
          : (session == null ? new Cancels() : session.cancels).followDriversOwn();
    }
    if (session == null) {
      return null;
    }
    if (point.isXa()) {
      return XaCommand.of(point, session, (XAResource) self, first, second);
    }
    boolean fetches = point == JdbcPoint.FETCH || point == JdbcPoint.MAYBE_FETCH;
    Operation operation = operationOn(session, point, fetches ? Action.FETCH : Action.HOUSEKEEPING);
    if (operation != null && point == JdbcPoint.MAYBE_FETCH) {
      operation.work().statement = dialect.statementOfPart(self);
    }
    return inPool(operation, pool);
  }

  private @Nullable Session sessionOfPart(JdbcPoint point, Object woven)
      throws ReflectiveOperationException, SQLException {
    if (woven instanceof Connection) {
      return sessionOf((Connection) woven);
    }
    Connection connection =
        woven instanceof Statement
            ? dialect.connectionOf((Statement) woven)
            : dialect.connectionOfPart(point, woven);
    return connection != null
        ? sessionOf(connection)
        : sessions.known(dialect.sessionOfPart(point, woven));
  }

  private @Nullable Interception inPool(@Nullable Operation operation, @Nullable PoolScope pool) {
    if (operation != null && pool != null) {
      operation.work().pool = pool;
      if (!operation.work().action.endsTransaction()) {
        operation.work().action = Action.HOUSEKEEPING;
      }
    }
    return operation != null && chaos.isBusy() ? new FaultyOperation(operation) : operation;
  }

  private @Nullable Interception explainFailure(Object self, Throwable thrown)
      throws Refusal, ReflectiveOperationException {
    SQLException own = SqlErrors.innermostIn(thrown);
    if (own == null && (self instanceof ResultSet || self instanceof Statement)) {
      own = Streams.errorBehind(thrown, this, self);
    }
    if (own != null && !own.equals(thrown)) {
      throw new Refusal(Causes.replacing(thrown, own));
    }
    return null;
  }

  private @Nullable Operation execution(JdbcPoint point, Object self, @Nullable Object first)
      throws ReflectiveOperationException, SQLException {
    String sql = first instanceof String ? (String) first : null;
    List<String> entries = null;
    // Checks for different interfaces in turn are slow before Java 23, so there is only one.
    PreparedStatement prepared =
        sql == null && self instanceof PreparedStatement ? (PreparedStatement) self : null;
    Statement statement = prepared != null ? prepared : (Statement) self;
    if (prepared != null) {
      sql = dialect.sqlOf(prepared);
    } else if (point == JdbcPoint.EXECUTE_BATCH) {
      entries = dialect.entriesOf(statement);
      sql = joinedIfControlling(entries);
    }
    Action action = sql == null ? Action.STATEMENT : dialect.sql.actionOf(sql);
    Operation operation = operation(point, action, dialect.connectionOf(statement));
    if (operation != null) {
      operation.work().statement = statement;
      operation.work().sql = sql;
      operation.work().entries = entries;
    }
    return operation;
  }

  /**
   * The entries as one string if any of them controls the transaction, as hardly any batch does.
   */
  private @Nullable String joinedIfControlling(List<String> entries) {
    for (String entry : entries) {
      if (dialect.sql.actionOf(entry) != Action.STATEMENT || dialect.sql.isSeveral(entry)) {
        return String.join("\n;", entries);
      }
    }
    return null;
  }

  private @Nullable Operation onConnection(
      JdbcPoint point, Connection connection, @Nullable Object first)
      throws ReflectiveOperationException, SQLException {
    Object key = dialect.sessionOf(connection);
    if (key == null
        || (point == JdbcPoint.PREPARE && !dialect.preparesOnServer(connection, key))
        || (point == JdbcPoint.CHORE && dialect.isEmbedded(key))) {
      return null;
    }
    Session session = sessions.of(connection, key);
    if (session == null) {
      return null;
    }
    // Where SQL switched autocommit off, a driver may not know that this commits.
    boolean commits =
        point == JdbcPoint.SET_AUTO_COMMIT
            && Boolean.TRUE.equals(first)
            && (!dialect.isAutoCommit(connection, key)
                || (session.transaction.isBroken() && dialect.has(Trait.COMMITS_UNASKED)));
    return begin(
        session, point, commits ? Action.COMMIT : point.actionWith(first), connection, key);
  }

  private @Nullable Operation operation(
      JdbcPoint point, Action action, @Nullable Connection connection)
      throws ReflectiveOperationException, SQLException {
    Object key = connection == null ? null : dialect.sessionOf(connection);
    if (connection == null || key == null) {
      return null;
    }
    Session session = sessions.of(connection, key);
    return session == null ? null : begin(session, point, action, connection, key);
  }

  private @Nullable Operation begin(
      Session session, JdbcPoint point, Action action, Connection connection, Object key) {
    Operation operation = session.begin(new Work(dialect, point, action, connection, key));
    if (!operation.hasTurn() && Scope.lentToThread() instanceof Operation) {
      return null; // the driver validates on a thread of its own
    }
    return operation;
  }
}
