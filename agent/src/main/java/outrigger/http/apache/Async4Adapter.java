package outrigger.http.apache;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.apache.Async4Hooks.Events;
import outrigger.http.apache.Async4Hooks.Point;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;

/**
 * Takes calls over. Inside the client, an attempt is known by being the consumer of the response.
 */
final class Async4Adapter implements Adapter {
  private static final NamedField CONSUMER = new NamedField("responseConsumer");

  /** Optional throughout, since the pool has other users than the client. */
  private static final FieldPath CONSUMER_OF_LEASE =
      new FieldPath("callback.val$resultFuture|future?.callback?.this$0?.responseConsumer?");

  private final PerCopy<ExchangeFactory> factories;
  private final Services services;
  private final Async4Leaks leaks;

  Async4Adapter(PerCopy<ExchangeFactory> factories, Services services) {
    this.factories = factories;
    this.services = services;
    leaks = new Async4Leaks(services);
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    Object target = requireNonNull(self);
    if (point == Point.EXECUTE) {
      ExchangeFactory factory =
          second instanceof Events || Target.isOff(services) ? null : factories.of(target);
      return factory == null
          ? null
          : factory.begin(target, (Object[]) requireNonNull(first), services);
    }
    if (point == Point.RELEASE) {
      return leaks.releasing(target, first);
    }
    if (point == Point.CONNECTED) {
      return leaks.connected(target, second);
    }
    if (point == Point.PIPELINE) {
      services.weaving.announceUnprotected("the pipelining of Apache HttpAsyncClient 4");
      return null;
    }
    Object attempt =
        point == Point.CONNECT
            ? CONSUMER_OF_LEASE.read(requireNonNull(second))
            : CONSUMER.read(target);
    return attempt instanceof Events
        ? ((Events) attempt).intercept((Point) point, target, first)
        : null;
  }
}
