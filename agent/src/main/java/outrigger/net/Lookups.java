package outrigger.net;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;
import outrigger.support.DaemonThreads;
import outrigger.support.InternalErrors;

/**
 * Resolves names on helper threads, since nothing can free a thread from the system's resolver. The
 * helper stays stuck instead, so callers share one lookup for each name.
 */
final class Lookups {
  private static final int MAX_THREADS = 64;

  private final Executor threads;
  private final Map<String, CompletableFuture<InetAddress[]>> running = new ConcurrentHashMap<>();

  Lookups(InternalErrors errors) {
    threads = new DaemonThreads("dns", errors).rejecting(MAX_THREADS);
  }

  /** Gives the addresses, or null if the caller has to resolve the name itself. */
  InetAddress @Nullable [] resolve(String host, Wire wire) throws UnknownHostException {
    // A dependent of the shared lookup, so that a cut cancels this caller's wait alone.
    CompletableFuture<InetAddress[]> answer = shared(host).thenApply(InetAddress[]::clone);
    wire.lookingUp(answer);
    try {
      return answer.join(); // like the resolver, it ignores interrupts and leaves them set
    } catch (CancellationException e) {
      throw new UnknownHostException(host);
    } catch (CompletionException e) {
      if (e.getCause() instanceof UnknownHostException) {
        throw new UnknownHostException(e.getCause().getMessage());
      }
      return null;
    }
  }

  private CompletableFuture<InetAddress[]> shared(String host) {
    CompletableFuture<InetAddress[]> lookup = new CompletableFuture<>();
    CompletableFuture<InetAddress[]> earlier = running.putIfAbsent(host, lookup);
    if (earlier != null) {
      return earlier;
    }
    try {
      threads.execute(() -> run(host, lookup));
    } catch (RejectedExecutionException | OutOfMemoryError noThread) {
      running.remove(host);
      lookup.completeExceptionally(noThread);
    }
    return lookup;
  }

  private void run(String host, CompletableFuture<InetAddress[]> lookup) {
    Scope.disownLoan(); // else this thread could wait for itself
    try {
      InetAddress[] addresses = InetAddress.getAllByName(host);
      running.remove(host);
      lookup.complete(addresses);
    } catch (Throwable failure) {
      running.remove(host);
      lookup.completeExceptionally(failure);
    }
  }
}
