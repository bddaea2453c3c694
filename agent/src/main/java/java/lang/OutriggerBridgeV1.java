package java.lang;

import org.jspecify.annotations.Nullable;

/**
 * The one class that woven code calls. It is defined in {@code java.lang}, which every class loader
 * and module can see. It can never be unloaded, so a change to its members needs a new name.
 */
public abstract class OutriggerBridgeV1 {
  /** From {@link #exit}: run the method's body again, with the arguments that it was given. */
  public static final Object REPEAT = new Object();

  private static volatile @Nullable OutriggerBridgeV1 agent;

  protected OutriggerBridgeV1() {}

  protected static void connect(OutriggerBridgeV1 delegate) {
    agent = delegate;
  }

  /** Gives a token for {@link #exit}, or null if the agent has no part in this invocation. */
  public static @Nullable Object enter(
      int hook, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Throwable {
    OutriggerBridgeV1 current = agent;
    return current == null ? null : current.onEnter(hook, self, first, second);
  }

  public static boolean skipsBody(@Nullable Object token) {
    OutriggerBridgeV1 current = agent;
    return token != null && current != null && current.onSkipsBody(token);
  }

  /** Gives {@link #REPEAT} or what the method returns, or throws what it throws. */
  public static @Nullable Object exit(
      @Nullable Object returned, @Nullable Throwable thrown, @Nullable Object token)
      throws Throwable {
    OutriggerBridgeV1 current = agent;
    return token == null || current == null
        ? proceed(returned, thrown)
        : current.onExit(token, returned, thrown);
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

  protected abstract @Nullable Object onEnter(
      int hook, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Throwable;

  protected abstract boolean onSkipsBody(Object token);

  protected abstract @Nullable Object onExit(
      Object token, @Nullable Object returned, @Nullable Throwable thrown) throws Throwable;

  protected abstract @Nullable Object onArgument(int hook, @Nullable Object given);
}
