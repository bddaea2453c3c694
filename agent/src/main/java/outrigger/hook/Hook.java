package outrigger.hook;

/** Methods of one class that lead to one point in an adapter. */
public final class Hook {
  public final Library library;
  public final String className;
  public final Enum<?> point;
  public final boolean replacesArgument;
  private final String[] methods;

  Hook(
      Library library,
      String className,
      Enum<?> point,
      String[] methods,
      boolean replacesArgument) {
    this.library = library;
    this.className = className;
    this.point = point;
    this.methods = methods;
    this.replacesArgument = replacesArgument;
  }

  public boolean covers(String name, String descriptor) {
    for (String method : methods) {
      if (method.startsWith(name) && (name + descriptor).startsWith(method)) {
        return true;
      }
    }
    return false;
  }
}
