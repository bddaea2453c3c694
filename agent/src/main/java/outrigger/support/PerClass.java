package outrigger.support;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Like a {@link ClassValue}, for values of the agent's own classes. Those would keep its loader
 * alive for as long as the application's class lives, so all are dropped when it detaches.
 */
public final class PerClass<T> {
  private static final Set<AtomicReference<?>> CELLS =
      Collections.newSetFromMap(new WeakHashMap<>());
  private static boolean dropped;

  private final Function<Class<?>, T> maker;
  private final ClassValue<AtomicReference<@Nullable T>> cells =
      new ClassValue<AtomicReference<@Nullable T>>() {
        @Override
        protected AtomicReference<@Nullable T> computeValue(Class<?> type) {
          return cellOf(maker.apply(type));
        }
      };

  public PerClass(Function<Class<?>, T> maker) {
    this.maker = maker;
  }

  public T get(Class<?> type) {
    T value = cells.get(type).get();
    return value != null ? value : maker.apply(type); // for a call that outlives the agent
  }

  public static synchronized void dropAll() {
    dropped = true;
    CELLS.forEach(cell -> cell.set(null));
  }

  private static synchronized <T> AtomicReference<@Nullable T> cellOf(T value) {
    AtomicReference<@Nullable T> cell = new AtomicReference<>(dropped ? null : value);
    CELLS.add(cell);
    return cell;
  }
}
