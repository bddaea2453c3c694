package outrigger.jdbc.generic;

import java.lang.ref.WeakReference;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.JdbcUrl;

/** What the agent has seen of one connection, since asking its driver may take a round trip. */
final class Link {
  final String url;
  final boolean embedded;
  volatile boolean autoCommit = true;
  volatile boolean closed;

  /** The id of the thread that ran the last statement. */
  long user;

  private volatile WeakReference<@Nullable Socket> socket;
  private volatile WeakReference<@Nullable Connection> handle = new WeakReference<>(null);

  Link(String url, @Nullable Socket opened, boolean mayBeEmbedded) {
    this.url = url;
    embedded = mayBeEmbedded && !new JdbcUrl(url).namesHost();
    socket = new WeakReference<>(opened);
  }

  @Nullable Socket socket() {
    return socket.get();
  }

  /** A channel is waited for in a selector, and not in a read. */
  boolean hasPlainSocket() {
    Socket known = socket.get();
    return known != null && known.getChannel() == null;
  }

  /** Any other socket that the driver opens is not the connection's. */
  void replaceSocketIfClosed(Socket opened) {
    Socket old = socket.get();
    if (old == null || old.isClosed()) {
      socket = new WeakReference<>(opened);
    }
  }

  @Nullable Connection handle() {
    return handle.get();
  }

  void handOut(Connection connection) {
    handle = new WeakReference<>(connection);
    closed = false;
    askAutoCommit();
  }

  /** For the moments at which a driver changes it by itself. */
  void askAutoCommit() {
    Connection connection = handle.get();
    try {
      autoCommit = connection == null || connection.getAutoCommit();
    } catch (SQLException | RuntimeException ignored) {
      // It stays as it was.
    }
  }
}
