package outrigger.http;

import java.io.IOException;
import java.io.InputStream;
import outrigger.engine.fault.Pace;
import outrigger.net.Wire;

/** A response body that drips or is cut, on a blocking client. */
final class PacedStream extends InputStream {
  final InputStream in;

  private final long length;
  private final Pace pace;
  private final BlockingFaults faults;
  private final BlockingExchange exchange;
  private final Wire wire;
  private long position;
  private volatile boolean isCut;
  private boolean endsQuietly;

  PacedStream(
      InputStream in, long length, Pace pace, BlockingFaults faults, BlockingExchange exchange) {
    this.in = in;
    this.length = length;
    this.pace = pace;
    this.faults = faults;
    this.exchange = exchange;
    wire = exchange.wire;
  }

  boolean isCut() {
    return isCut;
  }

  @Override
  public int read() throws IOException {
    return BodyGuard.readOne(this);
  }

  @Override
  public int read(byte[] buffer, int offset, int size) throws IOException {
    if (isCut) {
      return endOfCutBody();
    }
    if (size == 0 || position == length) {
      return in.read(buffer, offset, size);
    }
    faults.awaitBytes(pace);
    int allowed = pace.allow(size);
    if (allowed == 0) {
      isCut = true;
      exchange.endEarly(in);
      endsQuietly =
          length != BodyGuard.UNKNOWN_LENGTH; // else nothing could tell it from a whole one
      return endOfCutBody();
    }
    int count = in.read(buffer, offset, allowed);
    pace.passed(Math.max(0, count));
    position += Math.max(0, count);
    return count;
  }

  /** The rest of a body that was cut must not be drained, nor its connection pooled. */
  @Override
  public void close() throws IOException {
    if (!isCut) {
      in.close();
      return;
    }
    wire.run();
    BodyGuard.closeQuietly(in);
  }

  private int endOfCutBody() throws IOException {
    if (!endsQuietly) {
      throw HttpFaults.reset();
    }
    return -1;
  }
}
