package outrigger.hook;

/** Methods of one class that lead to one point in an adapter. */
public final class Hook {
  /** Stands for the methods whose names begin so. */
  public static final String EVERY_GETTER = "get*";

  /** How the methods are woven. */
  public enum Kind {
    AROUND,
    LAST_ARGUMENT,
    FAILURE
  }

  public final Library library;

  /** The name of a class, or of a role that classes are given when they are met. */
  public final String className;

  public final Enum<?> point;
  public final Kind kind;
  private final String[] methods;

  Hook(Library library, String className, Enum<?> point, String[] methods, Kind kind) {
    this.library = library;
    this.className = className;
    this.point = point;
    this.methods = methods;
    this.kind = kind;
  }

  public boolean covers(String name, String descriptor) {
    for (String method : methods) {
      if (method.equals(EVERY_GETTER)
          ? name.startsWith("get")
          : method.startsWith(name) && (name + descriptor).startsWith(method)) {
        return true;
      }
    }
    return false;
  }
}
