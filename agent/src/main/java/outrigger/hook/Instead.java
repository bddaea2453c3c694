package outrigger.hook;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Runs some of the library's own code in place of the method, which gives or throws what that does.
 */
public final class Instead extends Substitute {
  private final Callable<@Nullable Object> work;

  public Instead(Callable<@Nullable Object> work) {
    this.work = work;
  }

  @Override
  public @Nullable Object exit(@Nullable Object returned, @Nullable Throwable thrown)
      throws Refusal {
    try {
      return work.call();
    } catch (Exception | Error ofLibrary) {
      throw new Refusal(ofLibrary);
    }
  }
}
