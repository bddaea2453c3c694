package outrigger.hook;

import java.util.ArrayList;
import java.util.List;

/**
 * A client library or a driver: which of its methods are woven, and who handles them. It is made at
 * start-up, so it holds only names; its adapter is loaded when the first of its hooks is reached.
 */
public abstract class Library {
  private final String name;
  private final List<Hook> hooks = new ArrayList<>();

  /** Names the library for the {@code Instrumented} attribute, or leaves it out if empty. */
  protected Library(String name) {
    this.name = name;
  }

  public abstract Adapter newAdapter(Services services);

  public final String name() {
    return name;
  }

  /** The first hook is the one through which the library's calls come. */
  public final List<Hook> hooks() {
    return hooks;
  }

  /**
   * Hands invocations to {@link Adapter#intercept}.
   *
   * @param methods each a name and the start of a descriptor, so {@code "execute("} is all
   *     overloads
   */
  protected final void around(String className, Enum<?> point, String... methods) {
    hooks.add(new Hook(this, className, point, methods, false));
  }

  /** Hands the last argument, which must be an object, to {@link Adapter#argument}. */
  protected final void lastArgument(String className, Enum<?> point, String... methods) {
    hooks.add(new Hook(this, className, point, methods, true));
  }
}
