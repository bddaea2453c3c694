package outrigger.hook;

import org.jspecify.annotations.Nullable;

/** Methods of one class that lead to one point in an adapter. */
public final class Hook {
  /** Stands for the methods whose names begin so. */
  public static final String EVERY_GETTER = "get*";

  /** How the methods are woven. */
  public enum Kind {
    AROUND,
    /** Like {@link #AROUND}, with an array of all arguments in place of the first. */
    AROUND_ALL,
    LAST_ARGUMENT,
    FAILURE,
    /** Nothing is woven. That the class loads shows that the application uses the library. */
    SIGHTING
  }

  public final Library library;

  /** The name of a class, or of a role that classes are given when they are met. */
  public final String className;

  public final String internalName;
  public final Enum<?> point;
  public final Kind kind;
  private final String[] methods;

  Hook(Library library, String className, Enum<?> point, String[] methods, Kind kind) {
    this.library = library;
    this.className = className;
    internalName = className.replace('.', '/');
    this.point = point;
    this.methods = methods;
    this.kind = kind;
  }

  public boolean covers(String name, String descriptor) {
    for (String method : methods) {
      if (method.equals(EVERY_GETTER)
          ? name.startsWith("get")
          : method.startsWith(name) && isSignature(method, name + descriptor)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The copy of the library in which this hook's class has that internal name, if there can be one.
   */
  public @Nullable Copy copyWith(String actualName, @Nullable ClassLoader loader) {
    return Copy.of(loader, library.root(), internalName, actualName);
  }

  private boolean isSignature(String start, String signature) {
    return signature.startsWith(start)
        || (!library.root().isEmpty() && signature.replaceAll("L[^;]*/", "L").startsWith(start));
  }
}
