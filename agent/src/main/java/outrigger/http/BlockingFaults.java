package outrigger.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.fault.Pace;
import outrigger.engine.fault.Stall;
import outrigger.net.RawSockets;
import outrigger.net.Wire;
import outrigger.support.Reflection;

/**
 * The faults that hold a blocking call up. They wait inside the client, which keeps its connection
 * meanwhile and meets their errors where it would meet the real ones.
 */
final class BlockingFaults {
  private final HttpFaults faults;
  private final BlockingExchange exchange;
  private @Nullable Socket socket;
  private long sentAt;

  /** That of the attempt which has been delayed, so that its redirects are not. */
  private @Nullable Wire delayed;

  BlockingFaults(HttpFaults faults, BlockingExchange exchange) {
    this.faults = faults;
    this.exchange = exchange;
  }

  /** A request is about to be written. The socket is null where other calls share it. */
  void sending(@Nullable Socket to) throws IOException {
    socket = to;
    await(faults.injector.hang(ownTimeout()), true);
    sentAt = faults.injector.now();
  }

  /** Its reply has begun to arrive. */
  void replying() throws IOException {
    if (delayed != exchange.wire) {
      await(faults.injector.delay(faults.injector.leftOf(ownTimeout(), sentAt)), true);
      delayed = exchange.wire;
    }
    IOException lost = faults.lostReply();
    if (lost != null) {
      RawSockets.close(socket);
      throw lost;
    }
  }

  InputStream paced(InputStream body, long length) {
    Pace pace = faults.injector.pace(length);
    return pace == null ? body : new PacedStream(body, length, pace, this, exchange);
  }

  /** Waits as a read of the socket would, except that an interrupt ends it too. */
  void await(@Nullable Stall stall, boolean closes) throws IOException {
    try {
      if (stall != null && stall.await(this::sleep) && stall.hasTimedOut()) {
        throw new SocketTimeoutException("Read timed out");
      }
    } catch (IOException ended) {
      RawSockets.close(closes ? socket : null);
      throw ended;
    }
  }

  long ownTimeout() {
    return MILLISECONDS.toNanos(
        (Integer) requireNonNull(Reflection.get(() -> exchange.readTimeoutMillis(socket))));
  }

  @SuppressWarnings("UnusedException") // a socket's error has no cause
  private boolean sleep(long nanos) throws IOException {
    Wire wire = exchange.wire;
    try {
      wire.sleep(nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Read interrupted");
    }
    if (wire.isCut()
        || exchange.isCancelled()
        || (socket != null && socket.isClosed())
        || isHandleCancelled()) {
      throw new SocketException("Socket closed");
    }
    return true;
  }

  private boolean isHandleCancelled() {
    return Boolean.TRUE.equals(Reflection.get(exchange::isHandleCancelled));
  }
}
