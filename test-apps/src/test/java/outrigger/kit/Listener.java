package outrigger.kit;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A port on loopback that gives each connection a thread, and closes them all when it is closed.
 */
public abstract class Listener implements AutoCloseable {
  private final ServerSocket socket = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
  private final List<Closeable> open = new CopyOnWriteArrayList<>();
  private final AtomicInteger connections = new AtomicInteger();

  protected Listener() throws IOException {}

  protected abstract void serve(Socket connection) throws Exception;

  /** A port on which nobody listens. */
  public static int freePort() throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    }
  }

  /** One that accepts connections and never says a word. */
  public static Listener silent() throws IOException {
    Listener silent =
        new Listener() {
          @Override
          protected void serve(Socket connection) throws IOException {
            connection.getInputStream().skip(Long.MAX_VALUE);
          }
        };
    silent.start();
    return silent;
  }

  public int port() {
    return socket.getLocalPort();
  }

  public int connections() {
    return connections.get();
  }

  protected final void start() {
    Expect.inBackground(
        () -> {
          while (true) {
            Socket connection = closeLater(socket.accept());
            if (socket.isClosed()) {
              connection.close(); // it slipped in during the close, and would never be dropped
            }
            connection.setTcpNoDelay(true);
            connections.incrementAndGet();
            Expect.inBackground(
                () -> {
                  try (Socket closing = connection) {
                    serve(closing);
                  }
                  return null;
                });
          }
        });
  }

  protected final <T extends Closeable> T closeLater(T resource) {
    open.add(resource);
    return resource;
  }

  /** Ends every connection, as a server does with idle ones. */
  public void dropConnections() throws IOException {
    for (Closeable each : open) {
      each.close();
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
    dropConnections();
  }
}
