package outrigger.engine.breaker;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import outrigger.config.BreakerSettings;

/** Admits a few probes. It closes when all succeed, and reopens on the first that does not. */
final class HalfOpen implements State {
  private static final long SHORTEST_TURN = SECONDS.toNanos(10);

  private final Breaker breaker;
  private final String reason;
  private final BreakerSettings settings;
  private final Deque<Probe> running = new ArrayDeque<>();
  private int succeeded;

  HalfOpen(Breaker breaker, String reason, BreakerSettings settings) {
    this.breaker = breaker;
    this.reason = reason;
    this.settings = settings;
  }

  @Override
  public BreakerState shownAs() {
    return BreakerState.HALF_OPEN;
  }

  @Override
  public String reason() {
    return reason;
  }

  @Override
  public synchronized boolean refuses(long now) {
    long turn = Math.max(settings.openFor, SHORTEST_TURN);
    while (!running.isEmpty() && now - running.getFirst().since >= turn) {
      running.removeFirst(); // a probe that hangs must not keep the breaker from closing
    }
    return succeeded + running.size() >= settings.probes;
  }

  @Override
  public synchronized @Nullable Permit admit(long now) {
    if (refuses(now)) {
      return null;
    }
    Probe probe = new Probe(now);
    running.addLast(probe);
    return probe;
  }

  /** Ends a probe's turn, and tells whether it still had it. */
  private synchronized boolean endTurn(Probe probe) {
    return running.remove(probe);
  }

  private synchronized boolean isLastSuccess(Probe probe) {
    return endTurn(probe) && ++succeeded == settings.probes;
  }

  private synchronized boolean hasTurn(Probe probe) {
    return running.contains(probe);
  }

  private final class Probe extends Permit {
    private final long since;

    Probe(long since) {
      this.since = since;
    }

    @Override
    public void settle(boolean failed, long duration, int slot, long now) {
      if (failed || duration > settings.slowOver) {
        // It keeps its turn, so that no other probe slips in before the breaker is open.
        if (hasTurn(this)) {
          breaker.open(HalfOpen.this, failed ? "a probe failed" : "a probe was slow", now);
        }
      } else if (isLastSuccess(this)) {
        breaker.close(HalfOpen.this, "every probe succeeded");
      }
    }

    @Override
    public void giveBack() {
      endTurn(this);
    }
  }
}
