package outrigger.http.apache.linked.async4;

import java.nio.ByteBuffer;
import org.apache.http.nio.ContentDecoder;
import org.apache.http.nio.IOControl;
import org.jspecify.annotations.Nullable;
import outrigger.http.PushedBody;

/** What a consumer is given to read from and to steer by, where the agent has the body. */
final class Async4Parts implements ContentDecoder, IOControl {
  private final PushedBody body;
  private final Runnable cancel;

  /** Null at the end of the body. */
  private final @Nullable ByteBuffer part;

  Async4Parts(@Nullable ByteBuffer part, PushedBody body, Runnable cancel) {
    this.part = part;
    this.body = body;
    this.cancel = cancel;
  }

  @Override
  public int read(ByteBuffer to) {
    if (part == null) {
      return -1;
    }
    byte[] bytes = new byte[Math.min(part.remaining(), to.remaining())];
    part.get(bytes);
    to.put(bytes);
    return bytes.length;
  }

  @Override
  public boolean isCompleted() {
    return part == null;
  }

  @Override
  public void requestInput() {
    body.request(PushedBody.UNBOUNDED);
  }

  @Override
  public void suspendInput() {
    body.suspend();
  }

  @Override
  public void requestOutput() {}

  @Override
  public void suspendOutput() {}

  @Override
  public void shutdown() {
    cancel.run();
  }
}
