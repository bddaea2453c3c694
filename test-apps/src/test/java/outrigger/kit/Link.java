package outrigger.kit;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/**
 * A relay to a server on this machine. While it is frozen it accepts connections and moves no
 * bytes.
 */
public final class Link extends Listener {
  private final InetSocketAddress target;
  private final Set<Socket> relayed = ConcurrentHashMap.newKeySet();
  private final Set<Socket> frozen = ConcurrentHashMap.newKeySet();
  private volatile boolean freezesNew;

  public Link(String host, int port) throws IOException {
    target = new InetSocketAddress(host, port);
    start();
  }

  public void freeze() {
    freezeNew();
    freezeExisting();
  }

  public void freezeExisting() {
    frozen.addAll(relayed);
  }

  public void freezeNew() {
    freezesNew = true;
  }

  public void thawNew() {
    freezesNew = false;
  }

  public void thaw() {
    freezesNew = false;
    frozen.clear();
  }

  @Override
  public void close() throws IOException {
    super.close();
    thaw();
  }

  @Override
  protected void serve(Socket near) throws Exception {
    relayed.add(near);
    if (freezesNew) {
      frozen.add(near);
    }
    try (Socket far = closeLater(new Socket(target.getAddress(), target.getPort()))) {
      far.setTcpNoDelay(true);
      Future<?> back = Expect.inBackground(() -> pump(far, near, near));
      pump(near, far, near);
      back.get();
    }
  }

  private Object pump(Socket from, Socket to, Socket key) throws Exception {
    byte[] buffer = new byte[16_384];
    try {
      for (int count = 0; count >= 0; count = from.getInputStream().read(buffer)) {
        awaitThaw(key);
        to.getOutputStream().write(buffer, 0, count);
      }
    } finally {
      awaitThaw(key);
      to.shutdownOutput();
    }
    return null;
  }

  private void awaitThaw(Socket key) throws InterruptedException {
    while (frozen.contains(key)) {
      Thread.sleep(5);
    }
  }
}
