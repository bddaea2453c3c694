package outrigger.http.apache.linked.v5;

import static java.util.Objects.requireNonNull;

import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.hc.client5.http.nio.AsyncClientConnectionManager;
import org.apache.hc.client5.http.nio.AsyncConnectionEndpoint;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.reactor.IOSession;
import org.apache.hc.core5.util.TimeValue;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.hook.Observed;

/**
 * The connection that an attempt is making for itself. The client's own cancel often misses it, and
 * leaves its place in the pool taken.
 */
final class Async5Connecting {
  private final Deque<Runnable> undo = new ConcurrentLinkedDeque<>();

  /** The pool is about to connect an endpoint, or its reactor a socket. */
  @Nullable Interception begins(Object self, @Nullable Object first) {
    if (self instanceof AsyncClientConnectionManager) {
      AsyncConnectionEndpoint endpoint = (AsyncConnectionEndpoint) requireNonNull(first);
      undo.addLast(() -> giveBack((AsyncClientConnectionManager) self, endpoint));
      return null;
    }
    return new Observed(
        null, request -> undo.addFirst(() -> close((Future<?>) requireNonNull(request))));
  }

  /** From here on the connection is the client's to close. */
  void established() {
    undo.clear();
  }

  void abort() {
    for (Runnable step = undo.poll(); step != null; step = undo.poll()) {
      step.run();
    }
  }

  private static void giveBack(
      AsyncClientConnectionManager pool, AsyncConnectionEndpoint endpoint) {
    endpoint.close(CloseMode.IMMEDIATE);
    pool.release(endpoint, null, TimeValue.ZERO_MILLISECONDS);
  }

  private static void close(Future<?> sessionRequest) {
    try {
      if (!sessionRequest.cancel(true)) {
        ((IOSession) sessionRequest.get()).close(CloseMode.IMMEDIATE); // in a handshake or a tunnel
      }
    } catch (ExecutionException | CancellationException nothingToClose) {
      // The connect has failed.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
