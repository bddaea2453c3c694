package outrigger.http.apache;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Observed;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;
import outrigger.http.BodyGuard;
import outrigger.http.Waiters;
import outrigger.net.Wire;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;

/**
 * Routes a blocking client's hooks to an exchange that is linked to the application's copy of it.
 */
final class ClassicAdapter implements Adapter {
  private static final NamedField WRAPPED_STREAM = new NamedField("wrappedStream");
  private static final FieldPath CONTENT = new FieldPath("wrappedEntity.content?");
  private static final NamedField FOOTERS = new NamedField("footers");
  private static final NamedField LEASED = new NamedField("entryRef");
  private static final NamedField POOL = new NamedField("pool");
  private static final NamedMethod RELEASE =
      new NamedMethod("release", Object.class, boolean.class);

  private final PerCopy<ExchangeFactory> factories;
  private final Services services;

  ClassicAdapter(PerCopy<ExchangeFactory> factories, Services services) {
    this.factories = factories;
    this.services = services;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    Object target = requireNonNull(self);
    switch ((ClassicPoint) point) {
      case EXECUTE:
        ExchangeFactory factory = factories.of(target);
        return factory == null
            ? null
            : factory.begin(target, (Object[]) requireNonNull(first), services);
      case POOL_CONNECTION:
      case CLOSE_CONNECTION:
        Holding.end(target, point == ClassicPoint.POOL_CONNECTION);
        return null;
      case FORGET_BODY:
        Object body = WRAPPED_STREAM.read(target);
        return body instanceof BodyGuard && ((BodyGuard) body).hasTimedOut()
            ? new Answer(null)
            : null;
      case ABORT:
        // Afterwards, so that a call which begins to wait just then sees the request's own flag.
        return new Observed(null, nothing -> Waiters.cancel(target));
      case TRAILERS:
        return trailersOf(CONTENT.read(target));
      default:
        return inCall((ClassicPoint) point, target, first, second);
    }
  }

  @Override
  public @Nullable Object argument(Enum<?> point, @Nullable Object given) {
    ClassicExchange exchange = current();
    return exchange == null ? given : exchange.argument((ClassicPoint) point, given);
  }

  private static @Nullable Interception inCall(
      ClassicPoint point, Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    ClassicExchange exchange = current();
    if (exchange == null) {
      return null;
    }
    if (point == ClassicPoint.WRITE) {
      exchange.writing();
      return null;
    }
    return point == ClassicPoint.LEASE
        ? (leased, thrown) ->
            thrown == null ? Interception.Then.PROCEED : giveBack(self, requireNonNull(first))
        : exchange.intercept(point, self, first, second);
  }

  private static Object giveBack(Object manager, Object lease) throws ReflectiveOperationException {
    Object entry =
        LEASED.existsIn(lease) ? ((AtomicReference<?>) LEASED.require(lease)).get() : null;
    if (entry != null) {
      RELEASE.call(POOL.require(manager), entry, true);
    }
    return Interception.Then.PROCEED;
  }

  /** The client looks for trailers only in a stream of its own class, which the guard hides. */
  private static @Nullable Interception trailersOf(@Nullable Object content) {
    InputStream chunks = content instanceof BodyGuard ? ((BodyGuard) content).beneath() : null;
    if (chunks == null || !FOOTERS.existsIn(chunks)) {
      return null;
    }
    return (supplier, thrown) -> {
      Class<?> type = requireNonNull(supplier).getClass().getInterfaces()[0];
      return Proxy.newProxyInstance(
          type.getClassLoader(),
          new Class<?>[] {type},
          (proxy, method, arguments) ->
              method.getDeclaringClass() == type
                  ? Arrays.asList(((Object[]) FOOTERS.require(chunks)).clone())
                  : Reflection.forward(method, supplier, arguments));
    };
  }

  private static @Nullable ClassicExchange current() {
    Object owner = Wire.ownerOfThread();
    return owner instanceof ClassicExchange ? (ClassicExchange) owner : null;
  }
}
