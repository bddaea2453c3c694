package outrigger.http.apache;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.lang.ref.WeakReference;
import outrigger.net.Wire;

/** An attempt's hold on a pooled connection, which the application may end from any thread. */
final class Holding {
  /** The values are weak because each refers to its key. */
  private static final WeakConcurrentMap<Object, WeakReference<Holding>> BY_HANDLE =
      new WeakConcurrentMap.WithInlinedExpunction<>();

  private final ClassicExchange exchange;
  private final Wire wire;
  private volatile boolean held = true;

  /** The handle is the client's object on which the connection is released. */
  Holding(Object handle, ClassicExchange exchange, Wire wire) {
    this.exchange = exchange;
    this.wire = wire;
    BY_HANDLE.put(handle, new WeakReference<>(this));
  }

  /** The connection is about to be closed, or to go back to its pool, where no cut may follow. */
  static void end(Object handle, boolean pooled) {
    WeakReference<Holding> found = BY_HANDLE.remove(handle);
    Holding holding = found == null ? null : found.get();
    if (holding != null) {
      if (pooled) {
        holding.wire.release();
      }
      holding.held = false;
      holding.exchange.released(holding);
    }
  }

  boolean isHeld() {
    return held;
  }
}
