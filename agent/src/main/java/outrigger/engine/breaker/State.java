package outrigger.engine.breaker;

import org.jspecify.annotations.Nullable;

/** One stay of a breaker in one state. */
interface State {
  BreakerState shownAs();

  /** Why the breaker is in this state. */
  String reason();

  /** Whether {@link #admit} would refuse. It uses up no probe. */
  boolean refuses(long now);

  @Nullable Permit admit(long now);
}
