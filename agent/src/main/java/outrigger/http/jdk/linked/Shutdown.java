package outrigger.http.jdk.linked;

import java.util.concurrent.CompletableFuture;
import outrigger.support.Attached;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;

/**
 * From Java 21 on, a client that is shut down finishes the requests that it has been given. It does
 * not know those that wait in the agent, so the shutdown is put off until they have ended.
 */
final class Shutdown {
  private static final NamedMethod SHUT_DOWN = new NamedMethod("shutdown");
  private static final Attached<Shutdown> OF_CLIENT = new Attached<>();

  private int calls;
  private boolean requested;

  static Shutdown of(Object client) {
    Shutdown known = OF_CLIENT.get(client);
    return known != null ? known : OF_CLIENT.attach(client, new Shutdown());
  }

  synchronized boolean isRequested() {
    return requested;
  }

  /** The application asks for it. False if it must wait. */
  synchronized boolean request() {
    requested = true;
    return calls == 0;
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  synchronized void putOffUntil(CompletableFuture<?> result, Object client) {
    calls++;
    result.whenComplete((response, error) -> ended(client));
  }

  private synchronized void ended(Object client) {
    if (--calls == 0 && requested) {
      Reflection.run(() -> SHUT_DOWN.call(client));
    }
  }
}
