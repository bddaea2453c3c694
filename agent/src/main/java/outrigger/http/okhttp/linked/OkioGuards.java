package outrigger.http.okhttp.linked;

import java.io.IOException;
import java.io.InputStream;
import okio.Buffer;
import okio.Source;
import okio.Timeout;
import org.jspecify.annotations.Nullable;
import outrigger.http.BodyGuard;
import outrigger.http.Exchange;
import outrigger.http.okhttp.SourceGuards;
import outrigger.support.NamedField;

/** Makes a source of a {@link BodyGuard}, for this copy of Okio. */
public final class OkioGuards implements SourceGuards.Linked {
  private static final NamedField BENEATH = new NamedField("source");
  private static final byte[] UNUSED = {};

  @Override
  public BodyGuard install(Object buffered, long length, Exchange exchange)
      throws IllegalAccessException {
    Guarded guarded = new Guarded((Source) BENEATH.require(buffered), length, exchange);
    BENEATH.write(buffered, guarded);
    return guarded.guard;
  }

  private static final class Guarded implements Source {
    final BodyGuard guard;
    private final Transfer transfer;

    Guarded(Source source, long length, Exchange exchange) {
      transfer = new Transfer(source);
      guard = new BodyGuard(transfer, length, exchange);
    }

    @Override
    public long read(Buffer sink, long size) throws IOException {
      transfer.sink = sink;
      return guard.read(UNUSED, 0, (int) Math.min(size, Integer.MAX_VALUE));
    }

    @Override
    public Timeout timeout() {
      return transfer.source.timeout();
    }

    @Override
    public void close() throws IOException {
      guard.close();
    }
  }

  /** The guard counts bytes and never looks at them, so they go straight to the reader's buffer. */
  private static final class Transfer extends InputStream {
    final Source source;
    @Nullable Buffer sink;

    Transfer(Source source) {
      this.source = source;
    }

    @Override
    public int read(byte[] unused, int offset, int size) throws IOException {
      return (int) source.read(sink, size);
    }

    @Override
    public int read() {
      throw new UnsupportedOperationException("a source has no single bytes");
    }

    @Override
    public void close() throws IOException {
      source.close();
    }
  }
}
