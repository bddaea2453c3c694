package outrigger.engine;

import java.util.concurrent.Executor;
import outrigger.engine.fault.Chaos;
import outrigger.engine.retry.Backoff;
import outrigger.engine.time.Clock;
import outrigger.engine.time.SystemClock;
import outrigger.engine.watch.Watchdog;
import outrigger.support.DaemonThreads;
import outrigger.support.Events;
import outrigger.support.InternalErrors;
import outrigger.support.Log;

/** What all destinations share. Tests pass in a clock and a randomness of their own. */
public final class Engine {
  public final Clock clock;
  public final Events events;
  public final Chaos chaos;
  final Watchdog watchdog;
  final Backoff backoff;
  private volatile boolean stopping;

  public Engine(Clock clock, Watchdog watchdog, Backoff backoff, Events events) {
    this.clock = clock;
    this.watchdog = watchdog;
    this.backoff = backoff;
    this.events = events;
    chaos = new Chaos(clock, events);
  }

  /** An engine on real time, with its watchdog running. */
  public static Engine start(Log log, InternalErrors errors) {
    Clock clock = new SystemClock();
    // Aborts close sockets and seldom block; cancels that need the network have their own threads.
    Executor helpers = new DaemonThreads("abort", errors).queueing(8);
    Watchdog watchdog = new Watchdog(clock, helpers, errors);
    new DaemonThreads("watchdog", errors).newThread(watchdog).start();
    return new Engine(clock, watchdog, new Backoff(), new Events(log));
  }

  /** Rings no more alarms. */
  public void stop() {
    watchdog.stop();
  }

  /** From now on nothing is retried, since the hooks that make that safe are about to go. */
  void beginToStop() {
    stopping = true;
  }

  boolean isStopping() {
    return stopping;
  }
}
