package outrigger.benchmarks;

import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.net.SocketImpl;

/** A socket with no network beneath it, which answers every request with the same response. */
final class CannedSocket extends SocketImpl {
  private final CannedResponse response;

  CannedSocket(int bodySize) {
    response = new CannedResponse(bodySize);
  }

  @Override
  protected InputStream getInputStream() {
    return response;
  }

  @Override
  protected OutputStream getOutputStream() {
    return new OutputStream() {
      @Override
      public void write(int value) {
        response.rewind();
      }

      @Override
      public void write(byte[] request, int offset, int length) {
        response.rewind();
      }
    };
  }

  @Override
  protected int available() {
    return response.available();
  }

  @Override
  public Object getOption(int option) {
    return option == SO_BINDADDR ? InetAddress.getLoopbackAddress() : 0;
  }

  @Override
  public void setOption(int option, Object value) {}

  @Override
  protected void create(boolean stream) {}

  @Override
  protected void connect(String host, int port) {}

  @Override
  protected void connect(InetAddress address, int port) {}

  @Override
  protected void connect(SocketAddress address, int timeout) {}

  @Override
  protected void bind(InetAddress host, int port) {}

  @Override
  protected void listen(int backlog) {}

  @Override
  protected void accept(SocketImpl socket) {}

  @Override
  protected void close() {}

  @Override
  protected void sendUrgentData(int data) {}
}
