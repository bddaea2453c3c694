package outrigger.hook;

import org.jspecify.annotations.Nullable;

/** The agent's part in one invocation of a woven method. It throws as an {@link Adapter} does. */
public interface Interception {
  /** What {@link #exit} can give besides a value to return. */
  enum Then {
    /** The method's own result or exception stands. */
    PROCEED,
    /** The method's body runs again, followed by {@link #exit}. */
    REPEAT
  }

  /** Runs before the method's body. If it throws, {@link #exit} is not called. */
  default void enter() throws Exception {}

  /** Asked after {@link #enter}. If so, the body runs only if {@link #exit} asks for a repeat. */
  default boolean skipsBody() {
    return false;
  }

  /** Runs after the method's body, and gives a {@link Then} or the value to return instead. */
  @Nullable Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Exception;

  /** Releases whatever it holds, after a bug in {@link #enter} or {@link #exit}. */
  default void abandon() {}
}
