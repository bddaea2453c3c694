package outrigger.http.apache4;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.hook.Services;
import outrigger.net.Wire;

/** What the hooks inside the client tell an exchange, in terms that need none of its classes. */
public interface Apache4Events {
  /** Begins exchanges for one copy of the library. */
  interface Factory {
    @Nullable Interception begin(
        @Nullable Object host, @Nullable Object request, Services services, Leases leases);
  }

  /** Whether this abort switch is the call's, and not that of another made from an interceptor. */
  boolean owns(@Nullable Object control);

  /** What the client's own retry step asks whether the request was aborted. */
  Object retryControl();

  /** What the client tells of its pool wait and its connection, and asks the same. */
  Object executionControl();

  @Nullable Interception send(Object request, Object connection) throws Refusal;

  /** Until just past the end of the attempt. */
  long millisLeft();

  /** The connection that was leased on that wire has been closed, or is going back to the pool. */
  void released(Wire wire);
}
