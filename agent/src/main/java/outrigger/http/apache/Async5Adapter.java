package outrigger.http.apache;

import static java.util.Objects.requireNonNull;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.apache.Async5Hooks.Described;
import outrigger.http.apache.Async5Hooks.Events;
import outrigger.http.apache.Async5Hooks.Point;
import outrigger.net.Wire;
import outrigger.support.FieldPath;

/** Takes calls over, and finds the attempt that a hook deep in the client belongs to. */
public final class Async5Adapter implements Adapter {
  private static final FieldPath CALLBACK_OF_SCOPE =
      new FieldPath("cancellableDependency.callback?");

  /** Requests, runtimes and streams. The values are weak because each refers to its keys. */
  private static final WeakConcurrentMap<Object, WeakReference<Events>> ATTEMPTS =
      new WeakConcurrentMap.WithInlinedExpunction<>();

  private final PerCopy<ExchangeFactory> factories;
  private final Services services;

  Async5Adapter(PerCopy<ExchangeFactory> factories, Services services) {
    this.factories = factories;
    this.services = services;
  }

  /** From now on the hooks that meet that object of the client's go to the attempt. */
  public static void follow(Object part, Events attempt) {
    ATTEMPTS.put(part, new WeakReference<>(attempt));
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    Object target = requireNonNull(self);
    if (point == Point.EXECUTE) {
      ExchangeFactory factory =
          second instanceof Described || Target.isOff(services) ? null : factories.of(target);
      return factory == null
          ? null
          : factory.begin(target, (Object[]) requireNonNull(first), services);
    }
    Object attempt = attemptAt((Point) point, target, first);
    return attempt instanceof Events
        ? ((Events) attempt).intercept((Point) point, target, first)
        : null;
  }

  @Override
  public @Nullable Object argument(Enum<?> point, @Nullable Object given) {
    Object attempt = Wire.ownerOfThread();
    return attempt instanceof Events && given != null ? ((Events) attempt).leasing(given) : given;
  }

  private static @Nullable Object attemptAt(Point point, Object self, @Nullable Object first)
      throws IllegalAccessException {
    switch (point) {
      case OWN_RETRIES:
      case MAIN_STEP:
        return CALLBACK_OF_SCOPE.read(((Object[]) requireNonNull(first))[2]);
      case JOIN_QUEUE:
      case CONNECT:
        return Wire.ownerOfThread();
      default:
        WeakReference<Events> followed =
            ATTEMPTS.get(point == Point.SEND ? requireNonNull(first) : self);
        return followed == null ? null : followed.get();
    }
  }
}
