package outrigger.hook;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds to an interception, or stands in for none, a look at what the method has returned. */
public final class Observed implements Interception {
  private final @Nullable Interception inner;
  private final Consumer<@Nullable Object> observer;

  public Observed(@Nullable Interception inner, Consumer<@Nullable Object> observer) {
    this.inner = inner;
    this.observer = observer;
  }

  @Override
  public void enter() throws Exception {
    if (inner != null) {
      inner.enter();
    }
  }

  @Override
  public @Nullable Object exit(@Nullable Object returned, @Nullable Throwable thrown)
      throws Exception {
    Object then = inner == null ? Then.PROCEED : inner.exit(returned, thrown);
    if (then == Then.PROCEED && thrown == null) {
      observer.accept(returned);
    }
    return then;
  }

  @Override
  public boolean skipsBody() {
    return inner != null && inner.skipsBody();
  }

  @Override
  public void abandon() {
    if (inner != null) {
      inner.abandon();
    }
  }
}
