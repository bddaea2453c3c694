package outrigger.http.apache4;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;
import outrigger.net.Wire;

/** The wire of each leased connection, which the application may release from any thread. */
public final class Leases {
  /** The values are weak because a wire refers to its key. */
  private final WeakConcurrentMap<Object, WeakReference<Wire>> wires =
      new WeakConcurrentMap.WithInlinedExpunction<>();

  public void add(Object connectionHolder, Wire wire) {
    wires.put(connectionHolder, new WeakReference<>(wire));
  }

  @Nullable Wire remove(Object connectionHolder) {
    WeakReference<Wire> wire = wires.remove(connectionHolder);
    return wire == null ? null : wire.get();
  }
}
