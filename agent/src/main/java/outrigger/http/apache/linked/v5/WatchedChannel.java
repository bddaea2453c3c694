package outrigger.http.apache.linked.v5;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.nio.DataStreamChannel;

/** Tells when a producer has written its last byte. */
final class WatchedChannel implements DataStreamChannel {
  private final DataStreamChannel channel;
  private final Runnable onEnd;

  WatchedChannel(DataStreamChannel channel, Runnable onEnd) {
    this.channel = channel;
    this.onEnd = onEnd;
  }

  @Override
  public void requestOutput() {
    channel.requestOutput();
  }

  @Override
  public int write(ByteBuffer part) throws IOException {
    return channel.write(part);
  }

  @Override
  public void endStream() throws IOException {
    onEnd.run();
    channel.endStream();
  }

  @Override
  public void endStream(List<? extends Header> trailers) throws IOException {
    onEnd.run();
    channel.endStream(trailers);
  }
}
