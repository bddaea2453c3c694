package outrigger.jdbc;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.Socket;
import java.net.SocketException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.net.RawSockets;
import outrigger.net.Scope;
import outrigger.support.Attached;

/**
 * Makes a fetch of each read from the socket while a result is streamed. The MySQL drivers have no
 * method that runs less often than once a row, an unknown driver may fetch in any getter, and this
 * way a row costs nothing.
 */
final class Streams {
  private static final Attached<Session> BY_INPUT = new Attached<>();

  private Streams() {}

  /** Called after each statement that succeeded. */
  static void follow(Session session, Work work) throws ReflectiveOperationException {
    work.dialect.executed(work.session);
    Socket socket = work.dialect.isStreaming(work.connection, work.session) ? work.socket() : null;
    if (session.stream.open != (socket != null)) {
      session.stream.open = socket != null;
    }
    if (socket == null) {
      return;
    }
    if (!work.dialect.has(Trait.HIDDEN_FETCHES)) {
      session.stream.mayCommit = !Stakes.isQuery(work) && Stakes.mayCommit(work);
    }
    if (session.stream.endedFetch != null) {
      session.stream.endedFetch = null;
    }
    if (socket.equals(session.stream.followed.get())) {
      return;
    }
    try {
      InputStream input = RawSockets.beneathTls(socket).getInputStream();
      BY_INPUT.replace(input, session);
      session.adapter.services.weaving.weave(input.getClass(), StreamHooks.ROLE);
      session.stream.followed = new WeakReference<>(socket);
    } catch (IOException closed) {
      // Then no read can hang.
    }
  }

  static @Nullable Interception read(Object input) throws ReflectiveOperationException {
    Session session = Scope.current() instanceof Operation ? null : BY_INPUT.get(input);
    if (session == null || !isStreaming(session)) {
      return null;
    }
    Operation fetch = session.adapter.operationOn(session, JdbcPoint.STREAM_READ, Action.FETCH);
    // Without the turn, another thread has an operation under way, with its own deadline.
    return fetch == null || !fetch.hasTurn() ? null : new Read(fetch);
  }

  /** The agent's own error, where the driver's comes of a fetch that the agent ended. */
  static @Nullable SQLException errorBehind(
      Throwable thrown, JdbcAdapter adapter, Object rowsOrStatement)
      throws ReflectiveOperationException {
    try {
      Statement statement =
          rowsOrStatement instanceof ResultSet
              ? ((ResultSet) rowsOrStatement).getStatement()
              : (Statement) rowsOrStatement;
      Session session =
          statement == null ? null : adapter.sessionOf(adapter.dialect.connectionOf(statement));
      SQLException own = session == null ? null : session.stream.endedFetch;
      boolean unrelated =
          own != null
              && !SqlErrors.isCut(own)
              && Diagnosis.of(thrown, adapter.dialect) != Diagnosis.CANCELLED;
      return unrelated ? null : own;
    } catch (SQLException closed) {
      return null;
    }
  }

  private static boolean isStreaming(Session session) throws ReflectiveOperationException {
    Dialect dialect = session.adapter.dialect;
    Connection connection = session.connection();
    Object key = connection == null ? null : dialect.sessionOf(connection);
    return connection != null && key != null && dialect.isStreaming(connection, key);
  }

  /** What a session's latest statement left open. */
  static final class State {
    volatile boolean open;

    /** Whether that statement is more than a query, and may commit before its rows are read. */
    volatile boolean mayCommit;

    /** The agent's error for a fetch, which the driver comes to notice only later. */
    private volatile @Nullable SQLException endedFetch;

    private volatile WeakReference<@Nullable Socket> followed = new WeakReference<>(null);
  }

  private static final class Read implements Interception {
    private final Operation fetch;

    Read(Operation fetch) {
      this.fetch = fetch;
    }

    @Override
    public void enter() throws Exception {
      fetch.enter();
    }

    @Override
    public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
      try {
        return fetch.exit(
            returned, Integer.valueOf(-1).equals(returned) ? new EOFException() : thrown);
      } catch (Refusal refusal) {
        SQLException own = (SQLException) refusal.forApplication();
        fetch.session.stream.endedFetch = own;
        if (SqlErrors.isCut(own)) {
          throw new Refusal(new Cut(own));
        }
        return Then.PROCEED; // the driver has to read on to the server's answer, or lose its place
      }
    }

    @Override
    public void abandon() {
      fetch.abandon();
    }
  }

  /** Carries the agent's error through the driver, which expects only I/O errors of a socket. */
  private static final class Cut extends SocketException {
    Cut(SQLException own) {
      super(own.getMessage());
      initCause(own);
    }
  }
}
