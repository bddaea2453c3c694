package outrigger.http;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Instead;
import outrigger.hook.Refusal;
import outrigger.hook.Substitute;

/** Starts an asynchronous call in place of the method that would have. */
final class Takeover extends Substitute {
  private final AsyncExchange exchange;
  private final Instead start;
  private boolean started;

  Takeover(AsyncExchange exchange, Callable<@Nullable Object> start) {
    this.exchange = exchange;
    this.start = new Instead(start);
  }

  @Override
  public void enter() {
    exchange.admit();
  }

  /** It comes here a second time if the start asked for the method's own body after all. */
  @Override
  public @Nullable Object exit(@Nullable Object returned, @Nullable Throwable thrown)
      throws Refusal {
    if (started) {
      return Then.PROCEED;
    }
    started = true;
    return start.exit(returned, thrown);
  }

  @Override
  public void abandon() {
    exchange.abandon();
  }
}
