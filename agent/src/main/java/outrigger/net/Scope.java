package outrigger.net;

import org.jspecify.annotations.Nullable;

/**
 * What the current thread is in the middle of. Hooks deep inside a client find their call by it,
 * and a method that calls its own overloads is counted once.
 */
public abstract class Scope {
  /** An array, so that between calls a thread holds nothing of the agent's class loader. */
  private static final ThreadLocal<@Nullable Object @Nullable []> CURRENT = new ThreadLocal<>();

  /** Longer than it needs to be, so that no two threads write to one cache line. */
  private static final int HOLDER_LENGTH = 16;

  private @Nullable Object @Nullable [] holder;
  private @Nullable Scope outer;

  public static @Nullable Scope current() {
    @Nullable Object[] holder = CURRENT.get();
    return holder == null ? null : (Scope) holder[0];
  }

  /** Makes this the current scope. It must be left on the same thread. */
  public void open() {
    @Nullable Object[] ofThread = CURRENT.get();
    if (ofThread == null) {
      ofThread = new Object[HOLDER_LENGTH];
      CURRENT.set(ofThread);
    }
    holder = ofThread;
    outer = (Scope) ofThread[0];
    ofThread[0] = this;
  }

  /** Also leaves any scope inside it that a bug left open. Does nothing unless this one is open. */
  public void leave() {
    @Nullable Object[] ofThread = holder;
    if (ofThread == null) {
      return;
    }
    Scope open = (Scope) ofThread[0];
    while (open != null && open != this) {
      open = open.outer;
    }
    if (open != null) {
      ofThread[0] = outer;
    }
    holder = null;
    outer = null;
  }

  final @Nullable Scope outer() {
    return outer;
  }
}
