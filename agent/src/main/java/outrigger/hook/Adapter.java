package outrigger.hook;

import org.jspecify.annotations.Nullable;

/**
 * Handles one library's hooks. It throws {@link Refusal} to give the application an exception.
 * Anything else that it throws is a bug: that is counted, and the method runs as if not woven.
 */
public interface Adapter {
  /**
   * Looks at an invocation of a woven method and at its first two arguments.
   *
   * @return what takes part in the invocation, or null to leave it alone
   */
  @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception;

  /** Gives the value that the method sees instead of its last argument. */
  default @Nullable Object argument(Enum<?> point, @Nullable Object given) throws Exception {
    return given;
  }

  /** The agent is joining a running application, which has loaded these classes. */
  default void attaching(Class<?>[] loaded) throws Exception {}

  /** The hooks are about to go, and no alarm will ring any more. */
  default void detaching() throws Exception {}
}
