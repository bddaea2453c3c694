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
      if (!socket.getClass().getName().startsWith("sun.security.ssl.")) {
        socket.close();
        return;
      }
      Socket beneath = (Socket) LAYERED_OVER.require(socket);
      if (beneath != socket) {
        close(beneath);
      } else {
        CLOSE_IMPL.get(SocketImpl.class).invoke(IMPL.get(Socket.class).get(socket));
      }
    } catch (IOException | InvocationTargetException ignored) {
      // It is closed as far as it can be.
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot reach beneath TLS", e);
    }
  }
}
