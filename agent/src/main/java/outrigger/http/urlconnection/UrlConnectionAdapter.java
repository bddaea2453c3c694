package outrigger.http.urlconnection;

import static java.util.Objects.requireNonNull;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URL;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.urlconnection.UrlConnectionHooks.Point;
import outrigger.net.Wire;

/** Finds the exchange that a hook of the JDK's client belongs to, or begins one. */
final class UrlConnectionAdapter implements Adapter {
  private final Services services;

  /** The connections that have begun a call and have no response yet. */
  private final WeakConcurrentMap<HttpURLConnection, UrlExchange> exchanges =
      new WeakConcurrentMap.WithInlinedExpunction<>();

  UrlConnectionAdapter(Services services) {
    this.services = services;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    Object owner = Wire.ownerOfThread();
    UrlExchange current = owner instanceof UrlExchange ? (UrlExchange) owner : null;
    Object target = requireNonNull(self);
    if (target instanceof HttpURLConnection) {
      // The JDK calls these methods from inside each other.
      boolean nested = current != null && current.isWorkingOn(target);
      return nested ? null : step((Point) point, (HttpURLConnection) target);
    }
    if (current == null) {
      return null;
    }
    if (point == Point.WRITE_REQUEST) {
      current.writing(target, requireNonNull(first));
    } else if (point == Point.READ_HEAD) {
      current.readingHead(target);
    } else if (point == Point.POOL_CONNECTION) {
      current.pooling(target);
    } else {
      return current.parsing(target);
    }
    return null;
  }

  private @Nullable Interception step(Point point, HttpURLConnection connection) throws Exception {
    if (point == Point.DISCONNECT) {
      UrlExchange exchange = exchanges.remove(connection);
      if (exchange != null) {
        exchange.disconnect();
      }
      return null;
    }
    if (Internals.isFinished(connection)) {
      IOException refused = point == Point.INPUT ? null : Internals.agentsError(connection);
      if (refused != null) {
        throw new Refusal(refused); // else the JDK would connect, and stream a request
      }
      OutputStream sink = point == Point.OUTPUT ? Made.sinkOf(connection) : null;
      return sink == null ? null : new Answer(sink);
    }
    UrlExchange exchange = exchanges.get(connection);
    if (exchange == null) {
      exchange = begin(point, connection);
    }
    return exchange != null && exchange.claim(connection, point) ? exchange : null;
  }

  private @Nullable UrlExchange begin(Point point, HttpURLConnection connection) {
    URL url = connection.getURL();
    if (!url.getProtocol().startsWith("http")) {
      return null; // ftp through a proxy
    }
    // The JDK turns a GET into a POST once it is given a body.
    String method = connection.getRequestMethod();
    boolean willPost =
        point == Point.OUTPUT || (point == Point.CONNECT && connection.getDoOutput());
    Target target =
        Target.of(
            Address.http(url.getProtocol(), url.getHost(), url.getPort(), url.getPath()),
            willPost && method.equals("GET") ? "POST" : method,
            services);
    if (target == null) {
      return null;
    }
    UrlExchange exchange = new UrlExchange(target, exchanges);
    exchanges.put(connection, exchange);
    return exchange;
  }
}
