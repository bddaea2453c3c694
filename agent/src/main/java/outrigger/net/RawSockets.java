package outrigger.net;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.Socket;
import java.net.SocketImpl;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.AbstractSelectableChannel;
import org.jspecify.annotations.Nullable;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** Closes a socket beneath its TLS, because {@code SSLSocket.close} waits for a blocked write. */
public final class RawSockets {
  private static final NamedField LAYERED_OVER = new NamedField("self");
  private static final NamedField IMPL = new NamedField("impl");
  private static final NamedField KEYS = new NamedField("keys");
  private static final NamedMethod CLOSE_IMPL = new NamedMethod("close");

  private RawSockets() {}

  public static void close(@Nullable Socket socket) {
    if (socket == null) {
      return;
    }
    try {
      Socket raw = beneathTls(socket);
      if (isTls(raw)) {
        CLOSE_IMPL.get(SocketImpl.class).invoke(IMPL.in(Socket.class).get(raw));
        return;
      }
      if (raw.getChannel() == null) {
        raw.close();
      } else {
        close(raw.getChannel());
      }
    } catch (IOException | InvocationTargetException ignored) {
      // It is closed as far as it can be.
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot reach beneath TLS", e);
    }
  }

  /** The socket itself, unless it is TLS that was layered over another. */
  public static Socket beneathTls(Socket socket) throws IllegalAccessException {
    Socket beneath = isTls(socket) ? (Socket) LAYERED_OVER.require(socket) : socket;
    return beneath == socket ? socket : beneathTls(beneath);
  }

  /**
   * Closing a channel does not wake a selector that waits for it, and on Java 8 can hide the end of
   * its input.
   */
  private static void close(SocketChannel channel) throws IOException, IllegalAccessException {
    SelectionKey[] keys = (SelectionKey[]) KEYS.in(AbstractSelectableChannel.class).get(channel);
    SelectionKey[] waiting = keys == null ? new SelectionKey[0] : keys.clone();
    try (SocketChannel closing = channel) {
      if (closing.isConnected()) {
        closing.shutdownInput();
      }
    } finally {
      for (SelectionKey key : waiting) {
        if (key != null) {
          key.selector().wakeup();
        }
      }
    }
  }

  private static boolean isTls(Socket socket) {
    return socket.getClass().getName().startsWith("sun.security.ssl.");
  }
}
