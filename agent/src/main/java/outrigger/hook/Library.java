package outrigger.hook;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    hooks.add(new Hook(this, className, point, methods, Hook.Kind.AROUND));
  }

  /** Hands the last argument, which must be an object, to {@link Adapter#argument}. */
  protected final void lastArgument(String className, Enum<?> point, String... methods) {
    hooks.add(new Hook(this, className, point, methods, Hook.Kind.LAST_ARGUMENT));
  }

  /**
   * Hands what an instance method throws to {@link Adapter#intercept}, as the first argument. The
   * adapter may throw a {@link Refusal} in its place. A method that returns pays nothing.
   */
  protected final void onFailure(String className, Enum<?> point, String... methods) {
    hooks.add(new Hook(this, className, point, methods, Hook.Kind.FAILURE));
  }

  /** A library that also knows classes by a part of their names. */
  public interface Recognizer {
    /** The role whose hooks the class gets, if any. It runs for every class that loads. */
    @Nullable String roleOf(String internalName);
  }
}
