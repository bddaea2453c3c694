package outrigger.jdbc.pool;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** Where each pool keeps the connection that is coming back, and how it is told to drop it. */
@SuppressWarnings("ImmutableEnumChecker") // the paths only cache what they look up
enum Pool {
  HIKARI(false, "delegate") {
    @Override
    void discard(Object holder) throws ReflectiveOperationException {
      MARK_EVICTED.call(ENTRY.require(holder));
    }
  },
  DBCP(false, "connection|_conn"),
  TOMCAT(true, "connection") {
    @Override
    void discard(Object holder) throws ReflectiveOperationException {
      SET_DISCARDED.call(holder, true);
    }
  },
  C3P0(false, "physicalConnection") {
    @Override
    void discard(Object holder) throws ReflectiveOperationException {
      HANDLE_THROWABLE.call(holder, new SQLException("outrigger: the connection is dead", "08006"));
    }
  },
  DRUID(true, "holder.conn");

  private static final NamedField ENTRY = new NamedField("poolEntry");
  private static final NamedMethod MARK_EVICTED = new NamedMethod("markEvicted");
  private static final NamedMethod SET_DISCARDED = new NamedMethod("setDiscarded", boolean.class);
  private static final NamedMethod HANDLE_THROWABLE =
      new NamedMethod("handleThrowable", Throwable.class);

  /**
   * Whether the method of return takes the holder of the connection, as opposed to being its own.
   */
  final boolean holderIsArgument;

  private final FieldPath connection;

  Pool(boolean holderIsArgument, String connection) {
    this.holderIsArgument = holderIsArgument;
    this.connection = new FieldPath(connection);
  }

  /** The driver's connection, or whatever wraps it beneath the pool. */
  @Nullable Object connectionIn(Object holder) throws IllegalAccessException {
    return connection.read(holder);
  }

  /** Tomcat's does so only through an interceptor, which then keeps a copy of its own. */
  boolean resetsAutoCommit() {
    return this != TOMCAT;
  }

  /** Whether a hook comes before all that can take time in a borrow, once the pool is running. */
  boolean tellsOfWaits() {
    return this == HIKARI;
  }

  /** The connection has been closed, which is enough for some. */
  void discard(Object holder) throws ReflectiveOperationException {}
}
