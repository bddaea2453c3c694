package outrigger.kit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Map;
import java.util.TreeMap;

/** A request whose head has reached the server. */
public final class Hit {
  public final long arrivedAt;
  public final String line;
  public final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  final Socket plain;
  final Socket socket;

  private final InputStream in;
  private volatile String body = "";
  private volatile boolean abandoned;

  Hit(Socket plain, Socket socket, InputStream in) throws IOException {
    this.plain = plain;
    this.socket = socket;
    this.in = in;
    line = readLine();
    arrivedAt = System.nanoTime();
    for (String header = readLine(); !header.isEmpty(); header = readLine()) {
      headers.merge(
          header.split(":", 2)[0],
          header.split(":", 2)[1].trim(),
          (one, more) -> one + ", " + more);
    }
  }

  public String body() {
    return body;
  }

  /** Whether the client hung up while the server was holding back. */
  public boolean isAbandoned() {
    return abandoned;
  }

  void readBody() throws IOException {
    if (!headers.containsKey("Transfer-Encoding")) {
      body = read(Integer.parseInt(headers.getOrDefault("Content-Length", "0")));
      return;
    }
    StringBuilder chunks = new StringBuilder();
    for (int size = -1; size != 0; readLine()) {
      size = Integer.parseInt(readLine().trim(), 16);
      chunks.append(read(size));
    }
    body = chunks.toString();
  }

  void write(String text) throws IOException {
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
  }

  /** Waits, and throws if the client hangs up meanwhile. */
  void holdBack(int millis) throws IOException {
    socket.setSoTimeout(millis);
    Throwable ending = catchThrowable(in::read);
    if (!(ending instanceof SocketTimeoutException)) {
      abandoned = true;
      throw new EOFException();
    }
    socket.setSoTimeout(0);
  }

  private String read(int size) throws IOException {
    byte[] bytes = new byte[size];
    new DataInputStream(in).readFully(bytes);
    return new String(bytes, ISO_8859_1);
  }

  private String readLine() throws IOException {
    StringBuilder text = new StringBuilder();
    for (String next = read(1); !next.equals("\n"); next = read(1)) {
      text.append(next);
    }
    return text.toString().trim();
  }
}
