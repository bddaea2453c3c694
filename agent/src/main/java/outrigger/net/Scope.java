package outrigger.net;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the current thread is in the middle of. Hooks deep inside a client find their call by it,
 * and a method that calls its own overloads is counted once.
 */
public abstract class Scope {
  /** An array, so that between calls a thread holds nothing of the agent's class loader. */
  private static final ThreadLocal<@Nullable Object @Nullable []> CURRENT = new ThreadLocal<>();

  /** A reference, so that other threads hold nothing of the agent once it is cleared. */
  private static final ThreadLocal<@Nullable AtomicReference<@Nullable Scope>> LENT =
      new InheritableThreadLocal<>();

  /** Longer than it needs to be, so that no two threads write to one cache line. */
  private static final int HOLDER_LENGTH = 16;

  private @Nullable Object @Nullable [] holder;
  private boolean isOpen;
  private @Nullable Scope outer;
  private @Nullable AtomicReference<@Nullable Scope> loan;

  public static @Nullable Scope current() {
    @Nullable Object[] holder = CURRENT.get();
    return holder == null ? null : (Scope) holder[0];
  }

  /** The scope in which this thread was started, if that was lent and is still open. */
  public static @Nullable Scope lentToThread() {
    AtomicReference<@Nullable Scope> inherited = LENT.get();
    return inherited == null ? null : inherited.get();
  }

  /**
   * Opens it for the threads that this one starts too, since some drivers work on one of their own.
   */
  public final void openAndLend() {
    open();
    loan = new AtomicReference<>(this);
    LENT.set(loan);
  }

  /** Makes this the current scope. It must be left on the same thread. */
  public void open() {
    @Nullable Object[] ofThread = CURRENT.get();
    if (ofThread == null) {
      ofThread = new Object[HOLDER_LENGTH];
      CURRENT.set(ofThread);
    }
    if (holder != ofThread) {
      holder = ofThread;
    }
    isOpen = true;
    outer = (Scope) ofThread[0];
    ofThread[0] = this;
  }

  /** Also leaves any scope inside it that a bug left open. Does nothing unless this one is open. */
  public void leave() {
    @Nullable Object[] ofThread = holder;
    if (ofThread == null || !isOpen) {
      return;
    }
    endLoan();
    Scope open = (Scope) ofThread[0];
    while (open != null && open != this) {
      open = open.outer;
    }
    if (open != null) {
      ofThread[0] = outer;
    }
    isOpen = false;
    outer = null;
  }

  /** This scope or the nearest around it that is of that kind. */
  public final <T extends Scope> @Nullable T innermost(Class<T> kind) {
    Scope scope = this;
    while (scope != null && !kind.isInstance(scope)) {
      scope = scope.outer;
    }
    return kind.cast(scope);
  }

  /** Whether no other scope is open inside this one. Any thread may ask, and may see it late. */
  protected final boolean isInnermost() {
    @Nullable Object[] ofThread = holder;
    return ofThread != null && ofThread[0] == this;
  }

  /** The wire that takes the lookups and sockets made directly in this scope, if any does. */
  protected @Nullable Wire wire() {
    return null;
  }

  static void disownLoan() {
    LENT.remove();
  }

  final void endLoan() {
    if (loan != null) {
      loan.set(null);
      loan = null;
    }
  }

  final @Nullable Scope outer() {
    return outer;
  }
}
