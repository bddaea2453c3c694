package outrigger.http.apache4;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.LinkingLoader;
import outrigger.hook.Services;
import outrigger.http.BodyGuard;
import outrigger.http.apache4.Apache4Hooks.Point;
import outrigger.net.Wire;
import outrigger.support.NamedField;

/** Routes the client's hooks to an exchange that is linked to the application's copy of it. */
final class Apache4Adapter implements Adapter {
  private static final NamedField WRAPPED_STREAM = new NamedField("wrappedStream");

  private static final ClassValue<Apache4Events.Factory> FACTORIES =
      new ClassValue<Apache4Events.Factory>() {
        @Override
        protected Apache4Events.Factory computeValue(Class<?> client) {
          try {
            return LinkingLoader.link("outrigger.http.apache4.linked.ExchangeFactory", client)
                .asSubclass(Apache4Events.Factory.class)
                .getConstructor()
                .newInstance();
          } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot link to Apache HttpClient", e);
          }
        }
      };

  private final Services services;
  private final Leases leases = new Leases();

  Apache4Adapter(Services services) {
    this.services = services;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    Object target = requireNonNull(self);
    if (point == Point.EXECUTE) {
      return FACTORIES.get(target.getClass()).begin(first, second, services, leases);
    }
    if (point == Point.SEND) {
      Apache4Events exchange = current();
      return exchange == null || first == null || second == null
          ? null
          : exchange.send(first, second);
    }
    if (point == Point.RETRY_INTERVAL) {
      // The client sleeps this long before it resends for a 503, and no abort wakes it.
      Apache4Events exchange = current();
      return exchange == null
          ? null
          : (millis, thrown) ->
              millis == null
                  ? Interception.Then.PROCEED
                  : Math.min((Long) millis, exchange.millisLeft());
    }
    if (point == Point.FORGET_BODY) {
      // After an error the client forgets the body, and a later read would see a clean end.
      Object body = WRAPPED_STREAM.read(target);
      return body instanceof BodyGuard && ((BodyGuard) body).hasTimedOut()
          ? new Answer(null)
          : null;
    }
    Wire wire = leases.remove(target);
    if (wire != null) {
      if (point == Point.POOL_CONNECTION) {
        wire.release();
      }
      ((Apache4Events) requireNonNull(wire.owner())).released(wire);
    }
    return null;
  }

  @Override
  public @Nullable Object argument(Enum<?> point, @Nullable Object given) {
    Apache4Events exchange = current();
    if (exchange == null || !exchange.owns(given)) {
      return given;
    }
    return point == Point.RETRY_EXEC ? exchange.retryControl() : exchange.executionControl();
  }

  private static @Nullable Apache4Events current() {
    Object owner = Wire.ownerOfThread();
    return owner instanceof Apache4Events ? (Apache4Events) owner : null;
  }
}
