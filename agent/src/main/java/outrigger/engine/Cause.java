package outrigger.engine;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import outrigger.config.BreakerSettings;
import outrigger.config.Policies;
import outrigger.config.schema.DurationType;
import outrigger.engine.breaker.BreakerState;

/** Why the agent ended a call. */
public enum Cause {
  DEADLINE,
  ATTEMPT_TIMEOUT,
  IDLE_TIMEOUT,
  /** An operator has ended it. The application sees a timeout. */
  ABORTED,
  BREAKER,
  BULKHEAD,
  /** The application cancelled or interrupted the call while it waited for a place. */
  CANCELLED;

  public boolean isTimeout() {
    return this == DEADLINE || this == ATTEMPT_TIMEOUT || this == IDLE_TIMEOUT || this == ABORTED;
  }

  /** Names the policy and its value. */
  String describe(Destination destination, Policies policies) {
    switch (this) {
      case DEADLINE:
        return "deadline of " + DurationType.format(policies.deadline) + " exceeded";
      case ATTEMPT_TIMEOUT:
        return "attempt timeout of " + DurationType.format(policies.attemptTimeout) + " exceeded";
      case IDLE_TIMEOUT:
        return "idle timeout of " + DurationType.format(policies.idleTimeout) + " exceeded";
      case ABORTED:
        return "aborted by an operator";
      case BREAKER:
        return "rejected by the breaker, which is " + describe(destination, policies.breaker);
      case BULKHEAD:
        int places = requireNonNull(policies.bulkhead).maxConcurrent;
        return "rejected by the bulkhead, which is full at max-concurrent = " + places;
      default:
        return "cancelled while waiting for a place in the bulkhead";
    }
  }

  private static String describe(Destination destination, @Nullable BreakerSettings settings) {
    BreakerState state = destination.breaker.state(destination.engine.clock.now());
    String text = state + " (" + destination.breaker.reason() + ")";
    return settings == null || state == BreakerState.FORCED_OPEN
        ? text
        : text + " with open-for = " + DurationType.format(settings.openFor);
  }
}
