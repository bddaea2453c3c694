package outrigger.jdbc.mysql;

import java.lang.reflect.Proxy;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import outrigger.jdbc.JdbcPoint;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/**
 * Connector/J. Its getters wait for a running statement, so fields are read instead. A session is a
 * connection or, with several hosts, the proxy over them, so that a broken transaction stays broken
 * through a failover.
 */
final class ConnectorJDialect extends MysqlDialect {
  private static final int MAX_PROXIES = 10;

  private static final NamedField ONLY_IN_PHYSICAL = new NamedField("origHostToConnectTo");
  private static final NamedField DATABASE = new NamedField("origDatabaseToConnectTo");
  private static final NamedField HOST = new NamedField("origHostInfo");
  private static final FieldPath CONNECTION_OF_CURSOR = new FieldPath("owner.connection");
  private static final FieldPath BEHIND_PROXY =
      new FieldPath("thisAsProxy|proxy?.currentConnection|currentConn|invokeOn?");
  private static final NamedMethod GET_URL = new NamedMethod("getURL");
  private static final NamedMethod GET_ID = new NamedMethod("getId");
  private static final NamedMethod DUPLICATE = new NamedMethod("duplicate");

  private final boolean legacy;
  private final FieldPath autoCommit;
  private final FieldPath status;
  private final FieldPath socket;
  private final FieldPath stream;
  private final FieldPath connectionOfTimeout;

  ConnectorJDialect(boolean legacy) {
    super(
        new Fields(
            "connection",
            "topProxy|proxy",
            "query?.originalSql",
            "query?.batchedArgs",
            "underlyingConnection"));
    this.legacy = legacy;
    autoCommit = path("autoCommit", "session.protocol.serverSession.autoCommit");
    status = path("io.serverStatus", "session.protocol.serverSession.statusFlags");
    socket = path("io.mysqlConnection", "session.protocol.socketConnection.mysqlSocket");
    stream = path("io.streamingData", "session.protocol.streamingData");
    connectionOfTimeout =
        path(
            "this$1.toCancel.connection",
            "this$0.queryToCancel.session.protocol.transactionManager");
  }

  @Override
  protected @Nullable String urlOfConnect(@Nullable Object source, @Nullable Object url)
      throws ReflectiveOperationException {
    if (source instanceof Connection) {
      return urlOf((Connection) source);
    }
    return urlStartingWith("jdbc:mysql:", url) != null
        ? (String) url
        : urlStartingWith("jdbc:mysql+srv:", url);
  }

  @Override
  protected @Nullable String urlOf(Connection connection) throws ReflectiveOperationException {
    String url = urlStartingWith("jdbc:", GET_URL.call(connection));
    // With several hosts, 5.1 gives each connection a URL of one host and no database.
    Object database = legacy && url != null && url.endsWith("/") ? DATABASE.read(connection) : null;
    return database == null ? url : url + database;
  }

  @Override
  protected @Nullable Object connected(
      @Nullable Object source, Object made, @Nullable String url, @Nullable Socket opened)
      throws ReflectiveOperationException {
    Connection connection = physical(made);
    return connection == null ? null : sessionOf(connection);
  }

  @Override
  protected boolean isOwn(Connection made) {
    return ONLY_IN_PHYSICAL.existsIn(made);
  }

  @Override
  protected @Nullable Connection connectionOf(Statement statement) throws IllegalAccessException {
    return physical(super.connectionOf(statement));
  }

  @Override
  protected Object sessionOf(Connection connection) throws IllegalAccessException {
    Object proxy = super.sessionOf(connection);
    return proxy != null ? proxy : connection;
  }

  @Override
  protected @Nullable Connection connectionOfPart(JdbcPoint point, Object woven)
      throws IllegalAccessException {
    if (point == JdbcPoint.CANCEL) {
      return physical(connectionOfTimeout.read(woven));
    }
    return physical(
        point == JdbcPoint.FETCH
            ? CONNECTION_OF_CURSOR.read(woven)
            : super.connectionOfPart(point, woven));
  }

  @Override
  protected boolean isAutoCommit(Connection connection, Object session)
      throws IllegalAccessException {
    return autoCommit.isSet(connection);
  }

  @Override
  long status(Connection connection) throws IllegalAccessException {
    return status.readNumber(connection);
  }

  @Override
  protected boolean isStreaming(Connection connection, Object session)
      throws IllegalAccessException {
    return stream.read(connection) != null;
  }

  @Override
  protected @Nullable Socket socketOf(Connection connection, Object session)
      throws IllegalAccessException {
    return (Socket) socket.read(connection);
  }

  /**
   * Not {@code Statement.cancel}, after which a write that was applied is reported as cancelled.
   */
  @Override
  protected boolean cancel(Connection connection, Object session, @Nullable Statement statement)
      throws ReflectiveOperationException, SQLException {
    Socket victim = socketOf(connection, session);
    Object id = GET_ID.require(connection);
    try (Connection killer = duplicate(connection);
        Statement kill = killer.createStatement()) {
      Socket own = socketOf(killer, killer);
      // One name may stand for several servers, and on another the id is somebody else's.
      if (victim == null
          || own == null
          || Objects.equals(victim.getInetAddress(), own.getInetAddress())) {
        kill.execute("KILL QUERY " + id);
      }
    }
    return true; // once it has returned, an idle connection has forgotten it
  }

  private Connection duplicate(Connection connection) throws ReflectiveOperationException {
    if (legacy) {
      return (Connection) DUPLICATE.require(connection);
    }
    Object host = HOST.require(connection);
    Class<?> type = HOST.in(connection.getClass()).getType();
    return (Connection) connection.getClass().getMethod("getInstance", type).invoke(null, host);
  }

  /** The connection in use behind the proxies for several hosts, which can nest. */
  private static @Nullable Connection physical(@Nullable Object maybeProxy)
      throws IllegalAccessException {
    Object next = maybeProxy;
    for (int depth = 0; next != null && depth < MAX_PROXIES; depth++) {
      if (ONLY_IN_PHYSICAL.existsIn(next)) {
        return (Connection) next;
      }
      next = next instanceof Proxy ? Proxy.getInvocationHandler(next) : BEHIND_PROXY.read(next);
    }
    return null;
  }

  private FieldPath path(String inLegacy, String inCurrent) {
    return new FieldPath(legacy ? inLegacy : inCurrent);
  }

  @Override
  protected SQLException stopped(Connection connection, boolean byTimeout)
      throws ReflectiveOperationException {
    String name =
        (legacy ? "com.mysql.jdbc" : "com.mysql.cj.jdbc")
            + (byTimeout
                ? ".exceptions.MySQLTimeoutException"
                : ".exceptions.MySQLStatementCancelledException");
    return classBeside(connection, name)
        .asSubclass(SQLException.class)
        .getConstructor()
        .newInstance();
  }
}
