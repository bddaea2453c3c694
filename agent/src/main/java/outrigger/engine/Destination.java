package outrigger.engine;

import outrigger.config.Policies;
import outrigger.config.Settings;
import outrigger.config.schema.Protocol;
import outrigger.engine.breaker.Breaker;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.bulkhead.Bulkhead;
import outrigger.engine.retry.RetryBudget;
import outrigger.engine.stats.Counter;
import outrigger.engine.stats.Stats;
import outrigger.engine.watch.SlotTable;

/** The state that lives under one name, whatever the settings are at the time. */
public final class Destination {
  final Engine engine;
  final SlotTable slots;
  final Breaker breaker;
  final Bulkhead bulkhead = new Bulkhead();
  final RetryBudget budget = new RetryBudget();

  /** Gives a discovered destination a second chance before it is evicted. */
  volatile boolean usedLately;

  private final String name;
  private final Protocol protocol;
  private final Stats stats;
  private volatile Policies http;
  private volatile Policies jdbc;

  Destination(String name, Protocol protocol, Settings settings, Engine engine) {
    this.name = name;
    this.protocol = protocol;
    this.engine = engine;
    stats = new Stats(engine.clock);
    slots = new SlotTable(engine.watchdog, stats);
    breaker = new Breaker(name, engine.log);
    retune(settings);
  }

  public String name() {
    return name;
  }

  /** The policies for a call that begins now. Only the overflow takes calls of both kinds. */
  public Policies policies(Protocol ofCall) {
    return ofCall == Protocol.HTTP ? http : jdbc;
  }

  /** The policies for the kind of call that this destination was made for. */
  public Policies policies() {
    return policies(protocol);
  }

  public Stats stats() {
    return stats;
  }

  /** The calls that succeeded, counting those of which the application wanted only the status. */
  public long successes() {
    slots.lapseUnread();
    return stats.get(Counter.SUCCESSES);
  }

  public void resetCounters() {
    slots.lapseUnread();
    stats.reset();
    breaker.resetOpenings();
  }

  public Breaker breaker() {
    return breaker;
  }

  public BreakerState breakerState() {
    long now = engine.clock.now();
    if (breaker.state(now) == BreakerState.HALF_OPEN) {
      slots.lapseUnread(); // a probe whose status was all that was wanted may close it
    }
    return breaker.state(now);
  }

  /** Whether the breaker is sure to admit a new call. It needs no clock. */
  public boolean admitsAll() {
    return breaker.isClosed();
  }

  /** Whether the breaker refuses a new call. */
  boolean refuses(long now) {
    return breaker.refuses(now) && breakerState() != BreakerState.CLOSED;
  }

  public int inFlight() {
    return slots.inFlight();
  }

  public long oldestCallAge() {
    return slots.oldestAge(engine.clock.now());
  }

  void retune(Settings settings) {
    Policies policies = settings.policies(name, protocol);
    long now = engine.clock.now();
    breaker.retune(policies.breaker, now);
    bulkhead.retune(policies.bulkhead);
    budget.retune(policies.retry, now);
    http = settings.policies(name, Protocol.HTTP);
    jdbc = settings.policies(name, Protocol.JDBC);
  }

  void markUsed() {
    if (!usedLately) {
      usedLately = true;
    }
  }
}
