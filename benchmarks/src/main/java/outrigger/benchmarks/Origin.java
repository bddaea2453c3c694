package outrigger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** A server on loopback that answers {@code GET /N} with N bytes, as cheaply as it can. */
final class Origin {
  private static final int BLOCK = 1 << 20;

  private Origin() {}

  /** Gives its port. It ends with this JVM. */
  static int start() throws IOException {
    ServerSocketChannel listener =
        ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    inBackground(
        () -> {
          while (true) {
            SocketChannel client = listener.accept();
            inBackground(() -> serve(client));
          }
        });
    return listener.socket().getLocalPort();
  }

  /** A download gets a new connection, so that the luck of one with its buffers evens out. */
  static String head(int bodySize) {
    return "HTTP/1.1 200 OK\r\nKeep-Alive: max=1000000000\r\nContent-Length: "
        + bodySize
        + (bodySize > BLOCK ? "\r\nConnection: close" : "")
        + "\r\n\r\n";
  }

  /** A request is so short that it arrives in one piece. */
  private static boolean serve(SocketChannel client) throws IOException {
    try (client) {
      client.setOption(StandardSocketOptions.TCP_NODELAY, true);
      ByteBuffer request = ByteBuffer.allocate(4096);
      ByteBuffer reply = ByteBuffer.allocateDirect(BLOCK);
      while (client.read(request.clear()) > 0) {
        String path = new String(request.array(), 0, request.position(), UTF_8).split(" ", 3)[1];
        int size = Integer.parseInt(path.substring(path.lastIndexOf('/') + 1));
        int left = size + reply.clear().put(head(size).getBytes(UTF_8)).position();
        while (left > 0) {
          left -= client.write(reply.clear().limit(Math.min(left, BLOCK)));
        }
      }
      return true;
    }
  }

  private static void inBackground(Callable<?> work) {
    Thread thread = new Thread(new FutureTask<>(work));
    thread.setDaemon(true);
    thread.start();
  }
}
