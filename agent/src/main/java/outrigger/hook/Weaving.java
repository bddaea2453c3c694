package outrigger.hook;

/** Weaves classes that have no fixed name, and are known only once an object of theirs is met. */
public interface Weaving {
  /**
   * Gives a class and its parents outside the JDK the hooks of a role. It is quick but for the
   * first time.
   */
  void weave(Class<?> type, String role);

  /** Adds a name to the {@code Instrumented} attribute. */
  void announce(String library);
}
