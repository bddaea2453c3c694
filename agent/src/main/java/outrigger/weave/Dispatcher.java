package outrigger.weave;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Hook;
import outrigger.hook.Interception;
import outrigger.hook.Library;
import outrigger.hook.Refusal;
import outrigger.hook.Services;

/** Takes woven code to the adapters, and keeps the agent's bugs away from the application. */
final class Dispatcher extends OutriggerBridgeV1 {
  /**
   * The bridge holds it weakly once it has detached, and each token holds it through the loader.
   */
  private static @Nullable Dispatcher pinned;

  private final Hook[] hooks;

  private final Services services;

  /** Copied on each change, since an atomic array would cost every hook a cast to an interface. */
  private volatile @Nullable Adapter[] adapters;

  /**
   * Interceptions that still hold what they took, because the application had used up the stack.
   * The next hook abandons them. It is a linked list of arrays, which can be added to without a
   * call.
   */
  private volatile @Nullable Object @Nullable [] unfinished;

  Dispatcher(HookTable table, Services services) {
    hooks = table.all().toArray(new Hook[0]);
    adapters = new Adapter[hooks.length];
    this.services = services;
  }

  static void install(Dispatcher dispatcher) {
    pinned = dispatcher;
    connect(dispatcher);
  }

  void uninstall() {
    if (pinned == this) {
      disconnect(this);
    }
  }

  /** Lets the adapter of that hook's library catch up with a running application. */
  void attaching(int hook, Class<?>[] loaded) {
    try {
      adapter(hook).attaching(loaded);
    } catch (Exception | LinkageError bug) {
      services.errors.report("attaching to " + hooks[hook].className, bug);
    }
  }

  /** Tells whether every adapter has made it safe to go. */
  boolean detaching() {
    Set<Adapter> told = new HashSet<>();
    boolean safe = true;
    for (int i = 0; i < hooks.length; i++) {
      Adapter adapter = adapters[i];
      try {
        if (adapter != null && told.add(adapter)) {
          adapter.detaching();
        }
      } catch (Exception | LinkageError bug) {
        services.errors.report("detaching from " + hooks[i].className, bug);
        safe = false;
      }
    }
    return safe;
  }

  @Override
  protected boolean owns(Object token) {
    return token instanceof Interception;
  }

  @Override
  protected @Nullable Object onEnter(
      int hook, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Throwable {
    Interception interception = null;
    try {
      if (unfinished != null) {
        abandonUnfinished();
      }
      interception = adapter(hook).intercept(hooks[hook].point, self, first, second);
      if (interception != null) {
        interception.enter();
      }
      return interception;
    } catch (Refusal refusal) {
      throw refusal.forApplication();
    } catch (Throwable bug) {
      try {
        contain(bug, hooks[hook].className, interception);
      } catch (StackOverflowError noRoom) {
        synchronized (this) {
          unfinished = new Object[] {interception, unfinished};
        }
      }
      return null;
    }
  }

  @Override
  protected boolean onSkipsBody(Object token) {
    return ((Interception) token).skipsBody();
  }

  @Override
  protected @Nullable Object onExit(
      Object token, @Nullable Object returned, @Nullable Throwable thrown) throws Throwable {
    Interception interception = (Interception) token;
    try {
      Object then = interception.exit(returned, thrown);
      if (then != Interception.Then.PROCEED) {
        return then == Interception.Then.REPEAT ? REPEAT : then;
      }
    } catch (Refusal refusal) {
      throw refusal.forApplication();
    } catch (Throwable bug) {
      try {
        contain(bug, "the end of a call", interception);
      } catch (StackOverflowError noRoom) {
        synchronized (this) {
          unfinished = new Object[] {interception, unfinished};
        }
      }
    }
    return proceed(returned, thrown);
  }

  @Override
  protected @Nullable Object onArgument(int hook, @Nullable Object given) {
    try {
      return adapter(hook).argument(hooks[hook].point, given);
    } catch (Throwable bug) {
      contain(bug, hooks[hook].className, null);
      return given;
    }
  }

  /** Overflows the stack only if the interception could not be abandoned. */
  private void contain(Throwable bug, String where, @Nullable Interception interception) {
    try {
      if (interception != null) {
        interception.abandon();
      }
    } catch (RuntimeException | LinkageError | OutOfMemoryError ignored) {
      // Most likely the same bug again. The call goes on.
    }
    try {
      services.errors.report("handling " + where, bug);
    } catch (VirtualMachineError ignored) {
      // No room to say so.
    }
  }

  /** An entry is dropped only once it is done, since this thread may be short of stack too. */
  private synchronized void abandonUnfinished() {
    for (@Nullable Object[] entry = unfinished; entry != null; entry = unfinished) {
      contain(new StackOverflowError(), "a call deep in the stack", (Interception) entry[0]);
      unfinished = (Object[]) entry[1];
    }
  }

  private Adapter adapter(int hook) {
    Adapter adapter = adapters[hook];
    return adapter != null ? adapter : load(hook);
  }

  /** An adapter is made outside the lock, since loading its classes takes other locks. */
  private Adapter load(int hook) {
    Library library = hooks[hook].library;
    Adapter made = library.newAdapter(services);
    synchronized (this) {
      @Nullable Adapter[] more = adapters.clone();
      for (int i = 0; i < hooks.length; i++) {
        if (hooks[i].library == library && more[i] == null) {
          more[i] = made;
        }
      }
      adapters = more;
    }
    return requireNonNull(adapters[hook]);
  }
}
