package outrigger.kit;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP server that follows a script and records what reaches it. The last reply repeats. */
public final class Server extends Listener {
  private final boolean tls;
  private final Deque<Reply> script = new ArrayDeque<>();
  private final List<Hit> hits = new CopyOnWriteArrayList<>();

  public Server(boolean tls, Reply... replies) throws IOException {
    this.tls = tls;
    script(replies);
    start();
  }

  public String url() {
    return (tls ? "https" : "http") + "://127.0.0.1:" + port();
  }

  /** Replaces the script, and forgets the requests so far. */
  public synchronized void script(Reply... replies) {
    script.clear();
    script.addAll(Arrays.asList(replies));
    hits.clear();
  }

  public List<Hit> hits() {
    return hits;
  }

  public void awaitHits(int count) {
    Expect.eventually(count + " requests have arrived", () -> hits.size() >= count);
  }

  @Override
  protected void serve(Socket plain) throws Exception {
    Socket socket = plain;
    if (tls) {
      socket = Tls.CONTEXT.getSocketFactory().createSocket(plain, null, true);
    }
    InputStream in = new BufferedInputStream(socket.getInputStream());
    while (!socket.isClosed() && !plain.isClosed()) {
      Hit hit = new Hit(plain, socket, in);
      next(hit).send(hit);
    }
  }

  private synchronized Reply next(Hit hit) {
    hits.add(hit);
    return script.size() > 1 ? script.removeFirst() : script.getFirst();
  }
}
