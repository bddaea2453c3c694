package outrigger.hook;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A client library or a driver: which of its methods are woven, and who handles them. It is made at
 * start-up, so it holds only names; its adapter is loaded when the first of its hooks is reached.
 */
public abstract class Library {
  private final String name;
  private final List<Hook> hooks = new ArrayList<>();
  private List<Enum<?>> needs = Collections.emptyList();
  private String root = "";
  private String landmark = "";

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

  /** The points that a copy must have to be protected. Empty where copies are not inspected. */
  public final List<Enum<?>> needs() {
    return needs;
  }

  /** The start of the internal names that shading may replace. Empty where that is not followed. */
  public final String root() {
    return root;
  }

  /** The internal name of a class that tells a relocated copy from a lookalike. */
  public final String landmark() {
    return landmark;
  }

  /** Finds relocated copies too. Descriptors must then name classes without their packages. */
  protected final void mayBeRelocated(String rootPackage, String landmarkClass) {
    root = rootPackage.replace('.', '/');
    landmark = root + landmarkClass.replace('.', '/');
  }

  /**
   * When this class loads, its copy is listed as protected if it has all these points, or else as
   * not.
   */
  protected final void shownBy(String className, Enum<?>... points) {
    needs = Arrays.asList(points);
    hooks.add(new Hook(this, className, Hook.Kind.SIGHTING, new String[0], Hook.Kind.SIGHTING));
  }

  /** Like {@link #around}, but the adapter's first argument is an array of all the method's. */
  protected final void aroundAll(String className, Enum<?> point, String... methods) {
    hooks.add(new Hook(this, className, point, methods, Hook.Kind.AROUND_ALL));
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

  /** Hands the last argument to {@link Adapter#argument}. */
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
