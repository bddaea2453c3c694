package outrigger.http.apache;

import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;

/**
 * The pool of HttpAsyncClient loses a connection whose connect ends just as its call is cancelled.
 * Deadlines make that common, so such a connection is closed once the pool has listed it.
 */
final class Async4Leaks {
  private static final NamedField LOCK = new NamedField("lock");
  private static final NamedField POOL_OF_ROUTE = new NamedField("this$0");
  private static final NamedMethod RELEASE =
      new NamedMethod("release", Object.class, boolean.class);

  private final Services services;

  Async4Leaks(Services services) {
    this.services = services;
  }

  /** The pool offers a new connection under its lock, and ignores one that comes straight back. */
  @Nullable Interception releasing(Object pool, @Nullable Object entry)
      throws IllegalAccessException {
    if (!((ReentrantLock) LOCK.require(pool)).isHeldByCurrentThread()) {
      return null;
    }
    closeSoon(pool, entry);
    return new Answer(null);
  }

  /** One that nobody takes stays leased in the route's books. */
  Interception connected(Object route, @Nullable Object entry) {
    return (taken, thrown) -> {
      if (!Boolean.FALSE.equals(taken)) {
        return Interception.Then.PROCEED;
      }
      closeSoon(POOL_OF_ROUTE.require(route), entry);
      return true;
    };
  }

  private void closeSoon(Object pool, @Nullable Object entry) {
    services.workers().execute(() -> Reflection.run(() -> RELEASE.call(pool, entry, false)));
  }
}
