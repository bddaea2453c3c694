package outrigger.engine;

import java.util.concurrent.Executor;
import outrigger.engine.retry.Backoff;
import outrigger.engine.time.Clock;
import outrigger.engine.time.SystemClock;
import outrigger.engine.watch.Watchdog;
import outrigger.support.DaemonThreads;
import outrigger.support.InternalErrors;
import outrigger.support.Log;

/** What all destinations share. Tests pass in a clock and a randomness of their own. */
public final class Engine {
  final Clock clock;
  final Watchdog watchdog;
  final Backoff backoff;
  final Log log;

  public Engine(Clock clock, Watchdog watchdog, Backoff backoff, Log log) {
    this.clock = clock;
    this.watchdog = watchdog;
    this.backoff = backoff;
    this.log = log;
  }

  /** An engine on real time, with its watchdog running. */
  public static Engine start(Log log, InternalErrors errors) {
    Clock clock = new SystemClock();
    // Aborts close sockets and seldom block; cancels that need the network have their own threads.
    Executor helpers = new DaemonThreads("abort", errors).queueing(8);
    Watchdog watchdog = new Watchdog(clock, helpers, errors);
    new DaemonThreads("watchdog", errors).newThread(watchdog).start();
    return new Engine(clock, watchdog, new Backoff(), log);
  }
}
