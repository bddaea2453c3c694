package outrigger.hook;

/** What an adapter may ask of the weaver while the application runs. */
public interface Weaving {
  /**
   * Gives a class that has no fixed name, and its parents outside the JDK, the hooks of a role. It
   * is quick but for the first time.
   */
  void weave(Class<?> type, String role);

  /** Adds a name to the {@code Instrumented} attribute. */
  void announce(String library);

  /** Adds a name to the {@code Unprotected} attribute, and logs it once. */
  void announceUnprotected(String library);

  /** Whether that copy has every hook that the library needs. The operator is told either way. */
  boolean canProtect(Library library, Copy copy);

  /** Makes an object of a class of the agent that is compiled against that library. */
  <T> T link(String className, Class<T> type, Copy copy);
}
