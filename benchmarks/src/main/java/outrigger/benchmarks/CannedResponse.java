package outrigger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.util.Arrays;

/** A response of any size, copied from a block as small as a socket's buffer. */
final class CannedResponse extends InputStream {
  private static final int BLOCK = 65_536;

  private final byte[] block;
  private final int length;
  private int position;

  CannedResponse(int bodySize) {
    byte[] head = Origin.head(bodySize).getBytes(UTF_8);
    block = Arrays.copyOf(head, BLOCK);
    length = head.length + bodySize;
  }

  void rewind() {
    position = 0;
  }

  @Override
  public int read() {
    return position == length ? -1 : block[position++ % BLOCK] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int size) {
    int count = Math.min(size, available());
    System.arraycopy(block, position % BLOCK, buffer, offset, count);
    position += count;
    return count == 0 && size > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return Math.min(length - position, BLOCK - position % BLOCK);
  }
}
