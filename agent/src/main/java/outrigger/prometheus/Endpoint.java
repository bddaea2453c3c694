package outrigger.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import outrigger.management.Control;
import outrigger.net.RawSockets;
import outrigger.support.DaemonThreads;
import outrigger.support.Workers;

/**
 * Serves {@code /metrics}. It is not the JDK's HTTP server, which would start java.util.logging and
 * read its global properties before the application has set them.
 */
public final class Endpoint implements Closeable {
  private static final int MAX_SCRAPES = 4;
  private static final int LONGEST_HEAD = 16 << 10;

  /** A client that stalls, in its request or in reading, loses its connection after this. */
  private static final int PATIENCE_SECONDS = 10;

  private final Control control;
  private final ServerSocket listener = new ServerSocket();
  private final Set<Socket> open = ConcurrentHashMap.newKeySet();
  private final DaemonThreads threads;
  private final Workers timer;

  public Endpoint(String host, int port, Control control) throws IOException {
    this.control = control;
    try {
      listener.bind(new InetSocketAddress(InetAddress.getByName(host), port));
    } catch (IOException e) {
      listener.close();
      throw e;
    }
    threads = new DaemonThreads("metrics", control.errors);
    timer = new Workers(control.errors);
    for (int i = 0; i < MAX_SCRAPES; i++) {
      threads.newThread(this::serveAll).start();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    open.forEach(RawSockets::close);
  }

  private void serveAll() {
    while (!listener.isClosed()) {
      try (Socket client = listener.accept()) {
        open.add(client);
        Future<?> limit =
            timer.schedule(() -> RawSockets.close(client), SECONDS.toNanos(PATIENCE_SECONDS));
        try {
          serve(client);
        } finally {
          limit.cancel(false);
          open.remove(client);
        }
      } catch (IOException | OutOfMemoryError passing) {
        LockSupport.parkNanos(MILLISECONDS.toNanos(10)); // it may be out of file descriptors
      } catch (RuntimeException bug) {
        threads.uncaughtException(Thread.currentThread(), bug);
      }
    }
  }

  private void serve(Socket client) throws IOException {
    String head = readHead(new BufferedInputStream(client.getInputStream()));
    OutputStream out = new BufferedOutputStream(client.getOutputStream(), 1 << 16);
    boolean isHead = head.startsWith("HEAD ");
    if (!isHead && !head.startsWith("GET ")) {
      writeHead(out, "405 Method Not Allowed", "Allow: GET, HEAD");
    } else if (!head.matches("(?s)\\w+ /metrics[ ?].*")) {
      writeHead(out, "404 Not Found", "Content-Type: text/plain");
      out.write((isHead ? "" : "The metrics are at /metrics.\n").getBytes(UTF_8));
    } else {
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      PrometheusTextFormatWriter.create().write(body, Metrics.of(control));
      writeHead(
          out,
          "200 OK",
          "Content-Type: " + PrometheusTextFormatWriter.CONTENT_TYPE,
          "Content-Length: " + body.size());
      if (!isHead) {
        body.writeTo(out);
      }
    }
    out.flush();
  }

  private static String readHead(InputStream in) throws IOException {
    StringBuilder head = new StringBuilder();
    while (head.length() < 2 || head.indexOf("\n\n", head.length() - 2) < 0) {
      int next = in.read();
      if (next < 0 || head.length() == LONGEST_HEAD) {
        throw new IOException("no request");
      }
      head.append(next == '\r' ? "" : (char) next);
    }
    return head.toString();
  }

  private static void writeHead(OutputStream out, String status, String... headers)
      throws IOException {
    String lines = String.join("\r\n", headers);
    out.write(
        ("HTTP/1.1 " + status + "\r\n" + lines + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
  }
}
