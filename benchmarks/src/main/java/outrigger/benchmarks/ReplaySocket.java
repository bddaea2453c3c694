package outrigger.benchmarks;

import static java.util.Objects.requireNonNull;

import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.protocol.StandardSocketFactory;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * A socket to a real server that can record its answers and then play them back in a loop, so that
 * the noise of loopback and of the server does not hide the agent.
 */
public final class ReplaySocket extends Socket {
  /** As much as a real socket's buffer might hold. */
  private static final int RECEIVE_BUFFER = 65_536;

  private static volatile @Nullable ReplaySocket newest;

  private final List<ByteArrayOutputStream> recorded = new ArrayList<>();
  private final Input input = new Input();
  private byte[][] answers = {};
  private byte[] answer = {};
  private int position;
  private int next;
  private boolean recording;
  private boolean answered = true;

  private static ReplaySocket make() {
    ReplaySocket socket = new ReplaySocket();
    newest = socket;
    return socket;
  }

  /**
   * Runs the work once on the newest socket. From then on the socket answers as it did that time.
   */
  static void loop(Callable<?> work) throws Exception {
    ReplaySocket socket = requireNonNull(newest);
    socket.recording = true;
    work.call();
    socket.answers =
        socket.recorded.stream().map(ByteArrayOutputStream::toByteArray).toArray(byte[][]::new);
    socket.recorded.clear();
  }

  @Override
  public InputStream getInputStream() {
    return input;
  }

  @Override
  public OutputStream getOutputStream() throws IOException {
    return new FilterOutputStream(super.getOutputStream()) {
      @Override
      public void write(byte[] request, int offset, int length) throws IOException {
        if (answered && answers.length > 0) {
          answer = answers[next++ % answers.length];
          position = 0;
        } else if (answered && recording) {
          recorded.add(new ByteArrayOutputStream());
        }
        answered = false;
        if (answers.length == 0) {
          out.write(request, offset, length);
        }
      }
    };
  }

  private final class Input extends InputStream {
    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      answered = true;
      if (answers.length > 0) {
        int count = Math.min(length, available());
        System.arraycopy(answer, position, into, offset, count);
        position += count;
        return count == 0 ? -1 : count;
      }
      int count = ReplaySocket.super.getInputStream().read(into, offset, length);
      if (recording && count > 0) {
        recorded.get(recorded.size() - 1).write(into, offset, count);
      }
      return count;
    }

    @Override
    public int available() {
      return Math.min(answer.length - position, RECEIVE_BUFFER);
    }
  }

  /** For Connector/J. */
  public static final class MysqlFactory extends StandardSocketFactory {
    @Override
    protected Socket createSocket(PropertySet properties) {
      return make();
    }
  }

  /** For the other drivers, which connect the socket themselves. */
  public static final class Factory extends SocketFactory {
    @Override
    public Socket createSocket() {
      return make();
    }

    @Override
    public Socket createSocket(String host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
      throw new UnsupportedOperationException();
    }
  }
}
