package outrigger.config;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.config.read.Block;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;

/**
 * Everything in force for one destination. A call reads it once and keeps it. Durations are in
 * nanoseconds, and 0 where they are off.
 */
public final class Policies {
  public final Mode mode;
  public final long deadline;

  /** Whether the deadline comes from {@code defaults}, whose author had no event stream in mind. */
  public final boolean deadlineIsInherited;

  public final long attemptTimeout;
  public final long idleTimeout;
  public final long cancelGrace;
  public final @Nullable RetrySettings retry;
  public final @Nullable BreakerSettings breaker;
  public final @Nullable BulkheadSettings bulkhead;
  public final @Nullable FallbackSettings fallback;
  public final boolean verifiesLength;
  public final boolean atMostOnce;

  /** Empty unless the mode is enforce. */
  public final List<FaultSettings> faults;

  final List<FaultSettings> faultsWritten;

  /** Set in what a call gets in shadow mode, where all else is off: the policies to try out. */
  public final @Nullable Policies shadowed;

  private final Policies ofCalls;

  /**
   * Lays a destination's own values over the defaults.
   *
   * @param isolates false for the overflow, where one sick host must not shut out the others
   */
  Policies(
      Mode agentMode, String name, Protocol protocol, Block defaults, Block own, boolean isolates) {
    Block block = defaults.under(own);
    mode = agentMode == Mode.ENFORCE ? block.get(Keys.MODE) : agentMode;
    deadline = block.get(Keys.DEADLINE);
    deadlineIsInherited = !own.has(Keys.DEADLINE);
    long perAttempt = block.get(Keys.ATTEMPT_TIMEOUT);
    attemptTimeout = deadline == 0 ? perAttempt : Math.min(perAttempt, deadline);
    idleTimeout = block.get(Keys.IDLE_TIMEOUT);
    cancelGrace = block.get(Keys.CANCEL_GRACE);
    retry = block.get(Keys.RETRY) ? new RetrySettings(block) : null;
    breaker = isolates && block.get(Keys.BREAKER) ? new BreakerSettings(block) : null;
    bulkhead = isolates && block.get(Keys.BULKHEAD) ? new BulkheadSettings(block) : null;
    fallback =
        block.get(Keys.FALLBACK.on) && block.get(Keys.FALLBACK.responds)
            ? new FallbackSettings(block)
            : null;
    verifiesLength = block.get(Keys.VERIFY_LENGTH);
    atMostOnce = block.get(Keys.AT_MOST_ONCE);
    faultsWritten =
        block.get(Keys.FAULTS.on)
            ? FaultSettings.in(block, own, name, protocol)
            : Collections.emptyList();
    faults = mode == Mode.ENFORCE ? faultsWritten : Collections.emptyList();
    shadowed = null;
    ofCalls = mode == Mode.SHADOW ? new Policies(this) : this;
  }

  private Policies(Policies shadowed) {
    this.shadowed = shadowed;
    mode = Mode.SHADOW;
    deadline = 0;
    deadlineIsInherited = true;
    attemptTimeout = 0;
    idleTimeout = 0;
    cancelGrace = shadowed.cancelGrace;
    retry = null;
    breaker = null;
    bulkhead = null;
    fallback = null;
    verifiesLength = false;
    atMostOnce = false;
    faults = shadowed.faults;
    faultsWritten = shadowed.faultsWritten;
    ofCalls = this;
  }

  /** What may act on a call. In shadow mode that is nothing, so no adapter has to know of it. */
  public Policies ofCalls() {
    return ofCalls;
  }

  /** Whether any policy is on, as opposed to only watching. */
  public boolean protects() {
    return limitsAttempts() || retry != null || breaker != null || bulkhead != null;
  }

  /** Whether an attempt can run out of time. */
  public boolean limitsAttempts() {
    return deadline != 0 || attemptTimeout != 0;
  }
}
