package outrigger.engine.breaker;

import org.jspecify.annotations.Nullable;

/** A state that an operator has set. No result changes it. */
enum Forced implements State {
  OPEN,
  CLOSED;

  @Override
  public BreakerState shownAs() {
    return this == OPEN ? BreakerState.FORCED_OPEN : BreakerState.FORCED_CLOSED;
  }

  @Override
  public String reason() {
    return "forced by an operator";
  }

  @Override
  public boolean refuses(long now) {
    return this == OPEN;
  }

  @Override
  public @Nullable Permit admit(long now) {
    return this == OPEN ? null : Permit.UNJUDGED;
  }
}
