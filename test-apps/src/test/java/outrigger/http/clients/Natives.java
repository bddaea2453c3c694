package outrigger.http.clients;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import javax.net.ssl.SSLContext;
import outrigger.http.Client;
import outrigger.http.Clients;
import outrigger.http.Request;
import outrigger.kit.Tls;

/**
 * A test client's own clients, one for each mix of the options that most libraries fix when they
 * build.
 */
abstract class Natives<T> implements Client {
  final Clients kind;

  private final Map<List<Object>, T> made = new ConcurrentHashMap<>();

  Natives(Clients kind) {
    this.kind = kind;
  }

  abstract T build(Request options) throws Exception;

  abstract void dispose(T client) throws IOException;

  final T clientFor(Request request) {
    List<Object> options =
        Arrays.asList(
            trusts(request),
            request.proxyPort,
            request.timeoutMillis,
            request.http2,
            request.logsIn);
    return made.computeIfAbsent(
        options,
        key -> {
          try {
            return build(request);
          } catch (Exception e) {
            throw new AssertionError(e);
          }
        });
  }

  @Override
  public final void close() throws IOException {
    for (T client : made.values()) {
      dispose(client);
    }
  }

  static boolean trusts(Request request) {
    return request.trustsServer && request.url.startsWith("https");
  }

  static SSLContext tls(Request request) throws Exception {
    return trusts(request) ? Tls.CONTEXT : SSLContext.getDefault();
  }

  static InetSocketAddress proxy(Request request) {
    return new InetSocketAddress("127.0.0.1", request.proxyPort);
  }

  static byte[] bytes(Request request) {
    return request.body.getBytes(ISO_8859_1);
  }

  /** A body that can be read once, and does not say so. */
  static InputStream stream(Request request) {
    return new ByteArrayInputStream(bytes(request));
  }

  /** Waits as an application would, and throws what the call failed with. */
  static <V> V await(Future<V> future) throws IOException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw Pipe.asIo(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
