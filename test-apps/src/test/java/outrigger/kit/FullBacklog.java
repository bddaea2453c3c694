package outrigger.kit;

import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;

/** A port on loopback whose backlog is full, so that connecting to it hangs. */
public final class FullBacklog implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final List<Socket> fillers = new ArrayList<>();

  public FullBacklog() throws IOException {
    boolean full = false;
    while (!full && fillers.size() < 10) {
      Socket filler = new Socket();
      fillers.add(filler);
      full =
          catchThrowable(() -> filler.connect(listener.getLocalSocketAddress(), 100))
              instanceof SocketTimeoutException;
    }
    assumeTrue(
        full, "this system refuses connections beyond the backlog, where Linux lets them hang");
  }

  public int port() {
    return listener.getLocalPort();
  }

  @Override
  public void close() throws IOException {
    for (Socket filler : fillers) {
      filler.close();
    }
    listener.close();
  }
}
