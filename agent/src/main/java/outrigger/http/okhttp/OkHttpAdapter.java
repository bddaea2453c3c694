package outrigger.http.okhttp;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Copy;
import outrigger.hook.Interception;
import outrigger.hook.Observed;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.http.Waiters;
import outrigger.http.okhttp.OkHttpHooks.Point;
import outrigger.net.Wire;

/** Finds the exchange that a hook of OkHttp belongs to, or begins one. */
final class OkHttpAdapter implements Adapter {
  private final PerCopy<Copy> known;
  private final Services services;
  private final Dispatchers dispatchers;
  private final SourceGuards guards;

  OkHttpAdapter(PerCopy<Copy> known, Services services) {
    this.known = known;
    this.services = services;
    dispatchers = new Dispatchers(services);
    guards = new SourceGuards(services.weaving);
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    Object target = requireNonNull(self);
    switch ((Point) point) {
      case CALL:
        return known.of(target) == null ? null : begin(target, requireNonNull(first), second);
      case ENQUEUE:
        return known.of(target) == null
            ? null
            : dispatchers.enqueuing(target, requireNonNull(first));
      case RUN:
        return dispatchers.running(target);
      case CANCEL_ALL:
        dispatchers.cancelSetAside(target, first);
        return null;
      case CANCEL:
        Calls.cancelling(target);
        // Afterwards, so that a call which begins to wait just then sees the client's own flag.
        return Enqueued.isUnwinding()
            ? new Answer(null)
            : new Observed(null, none -> Waiters.cancel(target));
      case VERSION:
        return null;
      case END_CALL:
        return Enqueued.isUnwinding() ? new Answer(first) : null;
      default:
        Object owner = Wire.ownerOfThread();
        return owner instanceof OkHttpExchange
            ? ((OkHttpExchange) owner).intercept((Point) point, target, first)
            : null;
    }
  }

  /**
   * Up to 3.3 the hook is on the call and gets the request. Later it gets the interceptors' chain.
   */
  private @Nullable Interception begin(Object self, Object first, @Nullable Object isWebSocket)
      throws Exception {
    Object handle = Calls.handleOf(self, first);
    if (isWebSocket != null ? (Boolean) isWebSocket : Calls.isWebSocket(handle, first)) {
      return null;
    }
    Enqueued enqueued = Enqueued.of(handle);
    OkHttpExchange waiting = enqueued == null ? null : enqueued.takeWaiting();
    if (waiting != null) {
      return waiting.goOn();
    }
    Object request = isWebSocket != null ? first : Calls.requestOf(first);
    Target target = Requests.targetOf(request, services);
    return target == null
        ? null
        : new OkHttpExchange(target, handle, first, request, enqueued, guards);
  }
}
