package outrigger.engine;

import org.jspecify.annotations.Nullable;
import outrigger.config.FallbackSettings;
import outrigger.config.FixedResponse;
import outrigger.engine.stats.Counter;

/** Decides whether a call that is over gets a fixed answer in place of its outcome. */
public final class Fallback {
  private Fallback() {}

  /** Takes the call's last step. An answer that it gives has been counted, and must be used. */
  public static @Nullable FixedResponse after(Step step, Call call, String method) {
    FallbackSettings settings = call.policies.fallback;
    if (settings == null
        || !settings.methods.contains(method)
        || call.isCancelled()
        || !call.ledger.isCounted()
        || !hasFailed(step, call)) {
      return null;
    }
    call.destination.stats().countApart(Counter.FALLBACKS);
    return settings.response;
  }

  private static boolean hasFailed(Step step, Call call) {
    return step == Step.FAIL
        || (call.over
            && (call.lastOutcome == Outcome.FAILURE
                || call.lastOutcome == Outcome.EXCUSED_FAILURE));
  }
}
