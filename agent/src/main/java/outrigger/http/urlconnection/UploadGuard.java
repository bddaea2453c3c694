package outrigger.http.urlconnection;

import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Refusal;
import outrigger.http.urlconnection.UrlConnectionHooks.Point;

/**
 * Makes each write of a streamed request body a step of its call. The JDK's own stream swallows the
 * error of a write that was cut.
 */
final class UploadGuard extends OutputStream {
  private final OutputStream out;
  private final HttpURLConnection connection;
  private final UrlExchange exchange;
  private final byte[] one = new byte[1];

  UploadGuard(OutputStream out, HttpURLConnection connection, UrlExchange exchange) {
    this.out = out;
    this.connection = connection;
    this.exchange = exchange;
  }

  @Override
  public void write(int value) throws IOException {
    one[0] = (byte) value;
    write(one, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    step(() -> out.write(bytes, offset, length));
  }

  @Override
  public void flush() throws IOException {
    step(out::flush);
  }

  @Override
  public void close() throws IOException {
    step(out::close);
  }

  private void step(Write write) throws IOException {
    boolean guarded = enter();
    try {
      write.run();
    } catch (IOException | RuntimeException | Error e) {
      exit(guarded, e);
      throw e;
    }
    exit(guarded, null);
  }

  private boolean enter() throws IOException {
    try {
      if (exchange.claim(connection, Point.OUTPUT)) {
        exchange.enter();
        return true;
      }
      IOException earlier = Internals.agentsError(connection);
      if (earlier != null) {
        // A new one, since try-with-resources cannot add an exception to itself.
        throw new Refusal(new SocketTimeoutException(earlier.getMessage()));
      }
    } catch (Exception | LinkageError e) {
      rethrowOrContain(e);
    }
    return false;
  }

  private void exit(boolean guarded, @Nullable Throwable thrown) throws IOException {
    try {
      if (guarded) {
        exchange.exit(null, thrown);
      }
    } catch (Exception | LinkageError e) {
      rethrowOrContain(e);
    }
  }

  private void rethrowOrContain(Throwable thrown) throws IOException {
    if (thrown instanceof Refusal) {
      throw (IOException) ((Refusal) thrown).forApplication();
    }
    exchange.contain(thrown);
  }

  private interface Write {
    void run() throws IOException;
  }
}
