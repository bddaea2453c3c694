package outrigger.engine.breaker;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import outrigger.config.BreakerSettings;
import outrigger.support.Log;

/** A destination's circuit breaker. Without settings it stays closed unless it is forced. */
public final class Breaker {
  private final String destination;
  private final Log log;
  private final AtomicLong openings = new AtomicLong();
  private volatile @Nullable BreakerSettings settings;
  private volatile State state;

  public Breaker(String destination, Log log) {
    this.destination = destination;
    this.log = log;
    state = new Closed(this);
  }

  /** Whether an attempt would be refused now. It uses up no probe. */
  public boolean refuses(long now) {
    return state.refuses(now);
  }

  public boolean isClosed() {
    return state instanceof Closed;
  }

  /** The permit for an attempt, or null if it is refused. */
  public @Nullable Permit admit(long now) {
    return state.admit(now);
  }

  /** The permit for an attempt that cannot be refused. It counts only while closed. */
  public Permit observe() {
    State current = state;
    return current instanceof Closed ? (Closed) current : Permit.UNJUDGED;
  }

  public BreakerState state(long now) {
    state.refuses(now); // ends an open period that has run out
    return state.shownAs();
  }

  public String reason() {
    return state.reason();
  }

  public long openings() {
    return openings.get();
  }

  public void resetOpenings() {
    openings.set(0);
  }

  public void forceOpen() {
    change(null, Forced.OPEN, Forced.OPEN.reason());
  }

  public void forceClosed() {
    change(null, Forced.CLOSED, Forced.CLOSED.reason());
  }

  /** Closes the breaker with an empty window, from any state. */
  public void reset() {
    change(null, new Closed(this), "reset by an operator");
  }

  public void retune(@Nullable BreakerSettings newSettings, long now) {
    State current;
    synchronized (this) {
      settings = newSettings;
      current = state;
      if (current instanceof Closed) {
        ((Closed) current).retune(newSettings, now);
      }
    }
    if (newSettings == null && (current instanceof Open || current instanceof HalfOpen)) {
      close(current, "it was switched off");
    }
  }

  @Nullable BreakerSettings settings() {
    return settings;
  }

  void open(State from, String reason, long now) {
    change(from, new Open(this, reason, now), reason);
  }

  void close(State from, String reason) {
    change(from, new Closed(this), reason);
  }

  /** Ends an open period, and gives the state that follows it. */
  State beginTrial(Open from) {
    BreakerSettings current = settings;
    if (current == null) {
      return Forced.CLOSED; // it is being switched off
    }
    change(from, new HalfOpen(this, from.reason(), current), "letting probes through");
    return state;
  }

  /** Moves on from the given state, unless another change came first; from any state if null. */
  private void change(@Nullable State from, State to, String why) {
    synchronized (this) {
      if ((from != null && state != from) || state == to) {
        return;
      }
      if (to instanceof Closed) {
        ((Closed) to).startAfresh(settings);
      }
      if (to instanceof Open || to == Forced.OPEN) {
        openings.incrementAndGet();
      }
      state = to;
    }
    log.line(destination + ": breaker " + to.shownAs() + ": " + why);
  }
}
