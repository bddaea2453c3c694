package outrigger.http.okhttp;

import static java.util.Objects.requireNonNull;

import java.net.Socket;
import org.jspecify.annotations.Nullable;
import outrigger.http.ConnectionUse;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;

/** A request on one of OkHttp's connections, which on HTTP/2 it shares. */
final class OkHttpStream {
  private static final FieldPath CONNECTION =
      new FieldPath("streamAllocation?.carrier|realConnection|connection");
  private static final NamedField SOCKET = new NamedField("rawSocket");
  private static final NamedField RETIRED = new NamedField("noNewExchanges", "noNewStreams");

  private static final NamedField ROUTE_FAILURES = new NamedField("routeFailureCount");
  private static final NamedField ALLOCATION = new NamedField("streamAllocation");
  private static final NamedField ROUTE = new NamedField("route");
  private static final NamedField SUCCESSES = new NamedField("successCount");

  final boolean isShared;
  final @Nullable Socket socket;
  final ConnectionUse use;

  private final Object codec;
  private final Object connection;

  OkHttpStream(Object codec) throws IllegalAccessException {
    this.codec = codec;
    connection = requireNonNull(CONNECTION.read(codec));
    isShared = codec.getClass().getName().contains(".Http2");
    socket = (Socket) SOCKET.read(connection);
    use = new ConnectionUse(connection);
  }

  /**
   * Resets a shared connection's stream. One that may be dead then takes no more, and keeps those
   * it has.
   */
  void reset() throws ReflectiveOperationException {
    if (use.metSilence()) {
      RETIRED.write(connection, true);
    }
    Calls.cancel(codec);
  }

  /** Keeps a connection of its own out of the pool. */
  void spoil() throws IllegalAccessException {
    if (!isShared) {
      RETIRED.write(connection, true);
    }
  }

  /**
   * Books a shared connection as the client would a broken one. Some versions else resend for ever.
   */
  void markBroken() throws IllegalAccessException {
    if (!isShared) {
      return;
    }
    RETIRED.write(connection, true);
    boolean routeHasWorked =
        !SUCCESSES.existsIn(connection) || SUCCESSES.readNumber(connection) > 0;
    if (!routeHasWorked && ROUTE_FAILURES.existsIn(connection)) {
      ROUTE_FAILURES.write(connection, 1);
    } else if (!routeHasWorked && ALLOCATION.existsIn(codec)) {
      ROUTE.write(ALLOCATION.require(codec), null);
    }
  }
}
