package outrigger.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import outrigger.net.RawSockets;
import outrigger.support.Reflection;

/** Finds out before a write whether the server has closed a pooled connection. */
final class StaleSockets {
  private StaleSockets() {}

  /** Closes it and says so, if it has anything to read. Nothing written to it can then arrive. */
  static boolean closeIfStale(Socket socket) {
    try {
      Socket raw = (Socket) requireNonNull(Reflection.get(() -> RawSockets.beneathTls(socket)));
      int timeout = raw.getSoTimeout();
      raw.setSoTimeout(1);
      try {
        raw.getInputStream().read();
      } finally {
        raw.setSoTimeout(timeout);
      }
    } catch (SocketTimeoutException silent) {
      return false;
    } catch (IOException ignored) {
      // It has been reset.
    }
    RawSockets.close(socket);
    return true;
  }
}
