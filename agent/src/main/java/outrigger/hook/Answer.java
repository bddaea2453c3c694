package outrigger.hook;

import org.jspecify.annotations.Nullable;

/** Returns a value in place of running the method. */
public final class Answer extends Substitute {
  private final @Nullable Object value;

  public Answer(@Nullable Object value) {
    this.value = value;
  }

  @Override
  public @Nullable Object exit(@Nullable Object returned, @Nullable Throwable thrown) {
    return value;
  }
}
