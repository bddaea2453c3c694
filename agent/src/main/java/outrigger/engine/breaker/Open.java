package outrigger.engine.breaker;

import org.jspecify.annotations.Nullable;
import outrigger.config.BreakerSettings;

/** Refuses every attempt until {@code open-for} has passed. */
final class Open implements State {
  private final Breaker breaker;
  private final String reason;
  final long since;

  Open(Breaker breaker, String reason, long since) {
    this.breaker = breaker;
    this.reason = reason;
    this.since = since;
  }

  @Override
  public BreakerState shownAs() {
    return BreakerState.OPEN;
  }

  @Override
  public String reason() {
    return reason;
  }

  @Override
  public boolean refuses(long now) {
    return !isOver(now) || breaker.beginTrial(this).refuses(now);
  }

  @Override
  public @Nullable Permit admit(long now) {
    return isOver(now) ? breaker.beginTrial(this).admit(now) : null;
  }

  private boolean isOver(long now) {
    BreakerSettings settings = breaker.settings();
    return settings == null || now - since >= settings.openFor;
  }
}
