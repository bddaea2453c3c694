package outrigger.engine.breaker;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import outrigger.config.BreakerSettings;
import outrigger.engine.time.Clock;
import outrigger.support.Event;
import outrigger.support.Events;

/** A destination's circuit breaker. Without settings it stays closed unless it is forced. */
public final class Breaker {
  private final String destination;
  private final Events events;
  private final Clock clock;
  private final History history;
  private final AtomicLong openings = new AtomicLong();
  private volatile @Nullable BreakerSettings settings;
  private volatile State state;
  private volatile boolean inShadow;

  public Breaker(String destination, Events events, Clock clock) {
    this.destination = destination;
    this.events = events;
    this.clock = clock;
    history = new History(clock.now());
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

  public History history() {
    state(clock.now());
    return history;
  }

  public void resetCounters() {
    history().reset(clock.now());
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

  public void retune(@Nullable BreakerSettings newSettings, boolean shadowMode, long now) {
    inShadow = shadowMode;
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
    change(
        from,
        new HalfOpen(this, from.reason(), current),
        "letting probes through",
        Math.min(clock.now(), from.since + current.openFor));
    return state;
  }

  /** Moves on from the given state, unless another change came first; from any state if null. */
  private void change(@Nullable State from, State to, String why) {
    change(from, to, why, clock.now());
  }

  private void change(@Nullable State from, State to, String why, long at) {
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
      history.enter(to.shownAs(), at);
      state = to;
    }
    String note = inShadow ? " (in shadow mode, so nothing is refused)" : "";
    events.publish(Event.BREAKER, destination, "breaker " + to.shownAs() + ": " + why + note);
  }
}
