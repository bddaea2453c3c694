package outrigger.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import outrigger.engine.StagedCall.Read;
import outrigger.net.Wire;
import outrigger.support.Causes;

/**
 * Sits beneath the client's own body stream and puts each wait for the body under the call's
 * deadline. It buffers nothing. Once it has timed out, every read throws.
 */
public final class BodyGuard extends InputStream {
  public static final long UNKNOWN_LENGTH = -1;

  /**
   * Reads up to this size cost less than guarding them, so they use up what is known to be there.
   */
  private static final int SMALL_READ = 256;

  private final InputStream in;
  private final long length;
  private final Exchange exchange;

  /** Held by the one thread that may open the wire and wait. Others only close or look. */
  private final ReentrantLock turn = new ReentrantLock();

  private volatile boolean active;
  private volatile @Nullable IOException timeout;
  private boolean ended;
  private long position;
  private long markedPosition;
  private int ready;

  /** Until the response is handed over, it only counts: the attempt's own alarm is still set. */
  public BodyGuard(InputStream in, long length, Exchange exchange) {
    this.in = exchange.paced(in, length);
    this.length = length;
    this.exchange = exchange;
  }

  /** The length that a {@code Content-Length} header gives. */
  public static long lengthOf(@Nullable String header) {
    try {
      return header == null ? UNKNOWN_LENGTH : Math.max(Long.parseLong(header), UNKNOWN_LENGTH);
    } catch (NumberFormatException e) {
      return UNKNOWN_LENGTH; // a client then reads until the connection closes, or gives up
    }
  }

  /** Whether the rest of the body can be read without waiting. */
  public boolean hasArrived() {
    return ended || (length != UNKNOWN_LENGTH && position + readyNow() >= length);
  }

  public InputStream beneath() {
    return in instanceof PacedStream ? ((PacedStream) in).in : in;
  }

  public boolean hasTimedOut() {
    return timeout != null;
  }

  /** Whether the application has the response and has not come to the end of the body. */
  public boolean isActive() {
    return active;
  }

  void activate() {
    active = true;
  }

  @Override
  public int read() throws IOException {
    if (isFree(1)) {
      int value = in.read();
      advance(value < 0 ? -1 : 1);
      return value;
    }
    return readOne(this);
  }

  @Override
  public int read(byte[] buffer, int offset, int size) throws IOException {
    if (isFree(size)) {
      return advance(in.read(buffer, offset, size));
    }
    boolean midway = position + size < length && Wire.ofThread() == null;
    if (midway && exchange.call.tryBeginQuickRead()) {
      return guarded(buffer, offset, size, true);
    }
    turn.lock();
    try {
      return guarded(buffer, offset, size, false);
    } finally {
      turn.unlock();
    }
  }

  @Override
  public int available() throws IOException {
    if (timeout != null) {
      return 0;
    }
    if (!active || !turn.tryLock()) {
      return in.available();
    }
    Wire wire = exchange.wire;
    try {
      wire.open(); // a client may find the body's end here, and pool the connection
      return in.available();
    } finally {
      wire.leave();
      turn.unlock();
    }
  }

  /** Closing may drain the body. If that times out, the connection is cut and the close is done. */
  @Override
  public void close() throws IOException {
    boolean locked = active && timeout == null && turn.tryLock();
    boolean guards = locked && !exchange.call.isBeingRead();
    try {
      if (guards) {
        guarded(null, 0, 0, false);
      } else {
        if (active) {
          exchange.call.releaseBody(); // perhaps to stop a reader on another thread
        }
        in.close();
      }
    } catch (IOException e) {
      if (timeout == null) {
        throw e;
      }
      if (guards) {
        closeQuietly(in); // the time may have been up before the stream beneath was told
      }
    } finally {
      ended = true;
      active = false;
      if (locked) {
        turn.unlock();
      }
    }
  }

  @Override
  public boolean markSupported() {
    return in.markSupported();
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // the stream beneath does the locking
  public void mark(int limit) {
    in.mark(limit);
    markedPosition = position;
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  public void reset() throws IOException {
    in.reset();
    position = markedPosition;
  }

  /** The last byte that is ready is never free: reading it may end the body. */
  private boolean isFree(int size) throws IOException {
    IOException earlier = timeout;
    if (earlier != null) {
      throw exchange.timeout(String.valueOf(earlier.getMessage()));
    }
    return size < ready || size == 0 || !active;
  }

  /**
   * One wait on the body: a read, or without a buffer, the close.
   *
   * @param quick whether it has begun, without the turn and the wire: only the body's end and a
   *     call around this one need those
   */
  private int guarded(byte @Nullable [] buffer, int offset, int size, boolean quick)
      throws IOException {
    boolean inTime = quick || beginWait();
    Read read = Read.END;
    int count = -1;
    try {
      if (inTime && buffer == null) {
        in.close();
      } else if (inTime) {
        count = advance(in.read(buffer, offset, size));
        read = progress(count);
        ready = read == Read.PART && size <= SMALL_READ ? readyNow() : 0;
      }
    } catch (IOException | RuntimeException | Error e) {
      // The application's own timeout may leave the stream usable, so it stays guarded.
      endWait(buffer == null ? Read.END : Read.BROKEN, inTime, quick, e);
      closeIfCutByFault();
      throw e;
    }
    endWait(read, inTime, quick, null);
    if (read == Read.BROKEN) {
      closeIfCutByFault();
      exchange.bodyFellShort(position, length);
    }
    if (read != Read.PART) {
      active = false;
    }
    return count;
  }

  static int readOne(InputStream from) throws IOException {
    byte[] one = new byte[1];
    return from.read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  /** Only once it has been judged, or the client's abort would count as the application's. */
  private void closeIfCutByFault() {
    if (in instanceof PacedStream && ((PacedStream) in).isCut()) {
      closeQuietly(in);
    }
  }

  static void closeQuietly(InputStream stream) {
    try {
      stream.close();
    } catch (IOException ignored) {
      // Its connection has been cut.
    }
  }

  private int readyNow() {
    try {
      return in.available();
    } catch (IOException e) {
      return 0; // the next read will meet the error
    }
  }

  private int advance(int count) {
    if (count < 0) {
      ended = true;
    } else {
      position += count;
      ready = Math.max(0, ready - count);
    }
    return count;
  }

  private Read progress(int count) {
    if (count >= 0) {
      return position == length ? Read.LAST : Read.PART;
    }
    return position < length ? Read.BROKEN : Read.END;
  }

  private boolean beginWait() {
    try {
      exchange.wire.open();
      return exchange.call.beginRead();
    } catch (RuntimeException | LinkageError bug) {
      giveUp(bug);
      return true;
    }
  }

  private void endWait(Read read, boolean inTime, boolean quick, @Nullable Throwable error)
      throws IOException {
    Wire wire = exchange.wire;
    boolean timedOut = false;
    try {
      if (!quick) {
        wire.leave();
      }
      if (error != null && exchange.hasGivenUp()) {
        exchange.call.releaseBody();
      }
      timedOut = exchange.call.endRead(read, inTime);
      // A cut without this call's own alarm came from a call around it, and cut the body too.
      timedOut |= wire.isCut() && read != Read.LAST;
      if (timedOut) {
        wire.expire().run();
      }
    } catch (Exception | LinkageError bug) {
      giveUp(bug);
    }
    if (timedOut) {
      IOException late = Causes.replacing(error, exchange.error());
      timeout = late;
      throw late;
    }
  }

  private void giveUp(Throwable bug) {
    active = false;
    exchange.contain(bug);
  }
}
