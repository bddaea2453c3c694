package outrigger.net;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.Socket;
import java.net.SocketImpl;
import org.jspecify.annotations.Nullable;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** Closes a socket beneath its TLS, because {@code SSLSocket.close} waits for a blocked write. */
public final class RawSockets {
  private static final NamedField LAYERED_OVER = new NamedField("self");
  private static final NamedField IMPL = new NamedField("impl");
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
      try (Socket closing = raw) {
        if (closing.getChannel() != null && closing.isConnected()) {
          closing.shutdownInput(); // closing a channel does not wake a selector that waits for it
        }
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

  private static boolean isTls(Socket socket) {
    return socket.getClass().getName().startsWith("sun.security.ssl.");
  }
}
