package java.lang;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one class that woven code calls. It is defined in {@code java.lang}, which every class loader
 * and module can see. It can never be unloaded, so a change to its members needs a new name.
 */
public abstract class OutriggerBridgeV1 {
  /** From {@link #exit}: run the method's body again, with the arguments that it was given. */
  public static final Object REPEAT = new Object();

  private static volatile @Nullable OutriggerBridgeV1 agent;

  /** Agents that have detached. Each lives for as long as a running method has a token of its. */
  private static volatile WeakReference<?> @Nullable [] former;

  protected OutriggerBridgeV1() {}

  public static boolean isConnected() {
    return agent != null;
  }

  protected static void connect(OutriggerBridgeV1 delegate) {
    agent = delegate;
  }

  protected static void disconnect(OutriggerBridgeV1 delegate) {
    List<WeakReference<?>> living = new ArrayList<>();
    for (WeakReference<?> each : former == null ? new WeakReference<?>[0] : former) {
      if (each.get() != null) {
        living.add(each);
      }
    }
    living.add(new WeakReference<>(delegate));
    former =
        living.toArray(
            new WeakReference<?>[0]); // first, so that no token is ever without its owner
    agent = null;
  }

  /** Gives a token for {@link #exit}, or null if the agent has no part in this invocation. */
  public static @Nullable Object enter(
      int hook, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Throwable {
    OutriggerBridgeV1 current = agent;
    return current == null ? null : current.onEnter(hook, self, first, second);
  }

  public static boolean skipsBody(@Nullable Object token) {
    OutriggerBridgeV1 owner = token == null ? null : ownerOf(token);
    return token != null && owner != null && owner.onSkipsBody(token);
  }

  /** Gives {@link #REPEAT} or what the method returns, or throws what it throws. */
  public static @Nullable Object exit(
      @Nullable Object returned, @Nullable Throwable thrown, @Nullable Object token)
      throws Throwable {
    OutriggerBridgeV1 owner = token == null ? null : ownerOf(token);
    return token == null || owner == null
        ? proceed(returned, thrown)
        : owner.onExit(token, returned, thrown);
  }

  /** Lets the method's own result or exception stand. */
  protected static @Nullable Object proceed(@Nullable Object returned, @Nullable Throwable thrown)
      throws Throwable {
    if (thrown != null) {
      throw thrown;
    }
    return returned;
  }

  /** Gives the value that the method sees as one of its arguments. */
  public static @Nullable Object argument(int hook, @Nullable Object given) {
    OutriggerBridgeV1 current = agent;
    return current == null ? given : current.onArgument(hook, given);
  }

  protected abstract boolean owns(Object token);

  protected abstract @Nullable Object onEnter(
      int hook, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Throwable;

  protected abstract boolean onSkipsBody(Object token);

  protected abstract @Nullable Object onExit(
      Object token, @Nullable Object returned, @Nullable Throwable thrown) throws Throwable;

  protected abstract @Nullable Object onArgument(int hook, @Nullable Object given);

  private static @Nullable OutriggerBridgeV1 ownerOf(Object token) {
    OutriggerBridgeV1 current = agent;
    WeakReference<?>[] detached = former;
    if (detached == null || (current != null && current.owns(token))) {
      return current;
    }
    for (WeakReference<?> each : detached) {
      OutriggerBridgeV1 earlier = (OutriggerBridgeV1) each.get();
      if (earlier != null && earlier.owns(token)) {
        return earlier;
      }
    }
    return null;
  }
}
