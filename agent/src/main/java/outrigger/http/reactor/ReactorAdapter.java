package outrigger.http.reactor;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.reactor.ReactorHooks.Events;
import outrigger.http.reactor.ReactorHooks.ExchangeFactory;
import outrigger.http.reactor.ReactorHooks.Point;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/** Takes calls over. Inside the client, an attempt is found in the subscriber's context. */
final class ReactorAdapter implements Adapter {
  private static final NamedField SUBSCRIBER = new NamedField("actual");
  private static final NamedMethod CONTEXT = new NamedMethod("currentContext");
  private static final NamedMethod HAS = new NamedMethod("hasKey", Object.class);
  private static final NamedMethod GET = new NamedMethod("get", Object.class);

  private final PerCopy<ExchangeFactory> factories;
  private final Services services;

  ReactorAdapter(PerCopy<ExchangeFactory> factories, Services services) {
    this.factories = factories;
    this.services = services;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    Object target = requireNonNull(self);
    if (point == Point.SUBSCRIBE) {
      ExchangeFactory factory =
          first instanceof Events || Target.isOff(services) ? null : factories.of(target);
      return factory == null ? null : factory.begin(target, requireNonNull(first), services);
    }
    if (point == Point.READ_HEAD && !Target.mayMeetFaults(services)) {
      return null;
    }
    Object holder = holderOfContext((Point) point, target, first);
    Object context = holder == null ? null : CONTEXT.require(holder);
    boolean ours = context != null && Boolean.TRUE.equals(HAS.call(context, Events.class));
    return ours
        ? ((Events) requireNonNull(GET.call(requireNonNull(context), Events.class)))
            .intercept((Point) point, target, first)
        : null;
  }

  private static @Nullable Object holderOfContext(Point point, Object self, @Nullable Object first)
      throws IllegalAccessException {
    if (point == Point.READ_HEAD) {
      return self;
    }
    if (point == Point.RECEIVE) {
      return self.getClass().getName().equals(ReactorHooks.OPERATIONS)
          ? self
          : null; // else a server's
    }
    return point == Point.SEND ? first : SUBSCRIBER.read(self);
  }
}
