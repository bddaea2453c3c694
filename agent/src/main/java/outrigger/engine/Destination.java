package outrigger.engine;

import java.util.ArrayList;
import java.util.List;
import outrigger.config.Policies;
import outrigger.config.Settings;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.engine.breaker.Breaker;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.bulkhead.Bulkhead;
import outrigger.engine.fault.Faults;
import outrigger.engine.retry.RetryBudget;
import outrigger.engine.stats.Counter;
import outrigger.engine.stats.Stats;
import outrigger.engine.time.Clock;
import outrigger.engine.traffic.CallSites;
import outrigger.engine.traffic.SlowPaths;
import outrigger.engine.watch.Occupant;
import outrigger.engine.watch.SlotTable;
import outrigger.support.Event;

/** The state that lives under one name, whatever the settings are at the time. */
public final class Destination {
  public final CallSites callSites = new CallSites();
  public final SlowPaths slowPaths = new SlowPaths();
  public final Faults faults;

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
  private volatile Policies asWritten;
  private volatile Policies http;
  private volatile Policies jdbc;

  Destination(String name, Protocol protocol, Settings settings, Engine engine) {
    this.name = name;
    this.protocol = protocol;
    this.engine = engine;
    stats = new Stats(engine.clock);
    faults = new Faults(name, engine.chaos);
    slots = new SlotTable(engine.watchdog, stats);
    breaker = new Breaker(name, engine.events, engine.clock);
    retune(settings);
  }

  public String name() {
    return name;
  }

  /** The policies for a call that begins now. Only the overflow takes calls of both kinds. */
  public Policies policies(Protocol ofCall) {
    return ofCall == Protocol.HTTP ? http : jdbc;
  }

  /** The policies for the kind of call that it was made for, even if they only run in shadow. */
  public Policies policies() {
    return asWritten;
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
    faults.resetCounters();
    breaker.resetCounters();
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

  public Protocol protocol() {
    return protocol;
  }

  public long now() {
    return engine.clock.now();
  }

  public int mostAtOnce() {
    return slots.mostAtOnce();
  }

  /** Every call that somebody is waiting for, those that are never counted too. */
  public List<CallInFlight> callsInFlight() {
    List<CallInFlight> all = new ArrayList<>();
    for (Call call : calls()) {
      long since = call.waitingSince();
      if (since != Clock.NEVER) {
        all.add(new CallInFlight(call, engine.clock.now() - since));
      }
    }
    return all;
  }

  /** Ends the calls that are at least so old, as a deadline would, and gives their number. */
  public int abortCalls(long olderThan) {
    long begunBy = engine.clock.now() - olderThan;
    int aborted = 0;
    for (Call call : calls()) {
      aborted += call.abortIfBegunBy(begunBy) ? 1 : 0;
    }
    if (aborted > 0) {
      engine.events.publish(
          Event.ABORT,
          name,
          "an operator aborted " + aborted + (aborted == 1 ? " call" : " calls"));
    }
    return aborted;
  }

  /** Ends every wait that the agent itself has imposed. */
  void releaseWaiters() {
    bulkhead.retune(null);
    calls().forEach(Call::wake);
  }

  private List<Call> calls() {
    List<Call> calls = new ArrayList<>();
    for (Occupant occupant : slots.occupants()) {
      if (occupant instanceof Call) {
        calls.add((Call) occupant);
      }
    }
    return calls;
  }

  void retune(Settings settings) {
    Policies policies = settings.policies(name, protocol);
    long now = engine.clock.now();
    breaker.retune(policies.breaker, policies.mode == Mode.SHADOW, now);
    bulkhead.retune(policies.bulkhead);
    budget.retune(policies.retry, now);
    asWritten = policies;
    http = settings.policies(name, Protocol.HTTP).ofCalls();
    jdbc = settings.policies(name, Protocol.JDBC).ofCalls();
  }

  void markUsed() {
    if (!usedLately) {
      usedLately = true;
    }
  }
}
