package outrigger.http;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The blocking calls that wait in the agent, by the object through which the application cancels
 * each. The client knows nothing of such a wait, so a hook on its cancel ends it.
 */
public final class Waiters {
  private static final IdentityHashMap<Object, BlockingExchange> BY_HANDLE =
      new IdentityHashMap<>();

  private Waiters() {}

  public static void cancel(@Nullable Object handle) {
    BlockingExchange waiter = remove(handle);
    if (waiter != null) {
      waiter.cancelCall();
    }
  }

  static synchronized void add(Object handle, BlockingExchange waiter) {
    BY_HANDLE.put(handle, waiter);
  }

  static synchronized @Nullable BlockingExchange remove(@Nullable Object handle) {
    return BY_HANDLE.remove(handle);
  }
}
