package outrigger.support;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the agent attaches to a library's objects, for as long as each lives. A value must not refer
 * to its own key. Each thread finds its latest key again without hashing it, which is slow for an
 * object whose lock it holds.
 */
public final class Attached<V> {
  private static final int STRIPES = 64;

  /** A cache line, in references. */
  private static final int SPACING = 16;

  private final WeakConcurrentMap<Object, Entry<V>> all = new WeakConcurrentMap<>(false);

  @SuppressWarnings({"unchecked", "rawtypes"})
  private final @Nullable Entry<V>[] latest = new Entry[STRIPES * SPACING];

  public @Nullable V get(Object key) {
    int stripe = stripe();
    Entry<V> entry = latest[stripe];
    if (entry == null || entry.get() != key) {
      entry = all.getIfPresent(key);
      if (entry == null) {
        return null;
      }
      latest[stripe] = entry;
    }
    return entry.value;
  }

  /** Gives the value that the key then has, which is the earlier one if there was any. */
  public V attach(Object key, V value) {
    all.expungeStaleEntries();
    Entry<V> earlier = all.putIfAbsent(key, new Entry<>(key, value));
    return earlier != null ? earlier.value : value;
  }

  /** Lets the key have a new value, also for the threads that had it as their latest. */
  public void replace(Object key, V value) {
    all.expungeStaleEntries();
    Entry<V> earlier = all.put(key, new Entry<>(key, value));
    if (earlier != null) {
      earlier.clear();
    }
  }

  public List<V> values() {
    List<V> values = new ArrayList<>();
    for (Map.Entry<Object, Entry<V>> each : all) {
      values.add(each.getValue().value);
    }
    return values;
  }

  private static int stripe() {
    return ((int) Thread.currentThread().getId() & (STRIPES - 1)) * SPACING;
  }

  private static final class Entry<V> extends WeakReference<Object> {
    final V value;

    Entry(Object key, V value) {
      super(key);
      this.value = value;
    }
  }
}
