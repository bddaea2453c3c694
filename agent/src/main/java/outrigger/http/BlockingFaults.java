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

  /**
   * As it was at the send, since the client may pool or close the socket before the body is read.
   */
  private long ownTimeout;

  /** That of the attempt which has been delayed, so that its redirects are not. */
  private @Nullable Wire delayed;

  BlockingFaults(HttpFaults faults, BlockingExchange exchange) {
    this.faults = faults;
    this.exchange = exchange;
  }

  /** A request is about to be written. The socket is null where other calls share it. */
  void sending(@Nullable Socket to) throws IOException {
    socket = to;
    ownTimeout =
        MILLISECONDS.toNanos(
            (Integer) requireNonNull(Reflection.get(() -> exchange.readTimeoutMillis(to))));
    await(faults.onConnection != null ? null : faults.injector.hang(ownTimeout), socket);
    sentAt = faults.injector.now();
  }

  /** Its reply has begun to arrive. */
  void replying() throws IOException {
    if (faults.onConnection != null) {
      return;
    }
    if (delayed != exchange.wire) {
      await(faults.injector.delay(faults.injector.leftOf(ownTimeout, sentAt)), socket);
      delayed = exchange.wire;
    }
    IOException lost = faults.lostReply();
    if (lost != null) {
      RawSockets.close(socket);
      throw lost;
    }
  }

  InputStream paced(InputStream body, long length) {
    Pace pace = faults.onConnection != null ? null : faults.injector.pace(length);
    return pace == null ? body : new PacedStream(body, length, pace, this, exchange);
  }

  /** Waits as a read of the socket would, except that an interrupt ends it too. */
  private void await(@Nullable Stall stall, @Nullable Socket on) throws IOException {
    try {
      if (stall != null && stall.await(nanos -> sleep(nanos, on)) && stall.hasTimedOut()) {
        throw new SocketTimeoutException("Read timed out");
      }
    } catch (IOException ended) {
      RawSockets.close(on);
      throw ended;
    }
  }

  void awaitBytes(Pace pace) throws IOException {
    await(pace.stall(ownTimeout), null);
  }

  @SuppressWarnings("UnusedException") // a socket's error has no cause
  private boolean sleep(long nanos, @Nullable Socket on) throws IOException {
    Wire wire = exchange.wire;
    try {
      wire.sleep(nanos);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Read interrupted");
    }
    if (wire.isCut()
        || exchange.isCancelled()
        || (on != null && on.isClosed())
        || isHandleCancelled()) {
      throw new SocketException("Socket closed");
    }
    return true;
  }

  private boolean isHandleCancelled() {
    return Boolean.TRUE.equals(Reflection.get(exchange::isHandleCancelled));
  }
}
