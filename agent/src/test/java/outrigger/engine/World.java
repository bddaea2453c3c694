package outrigger.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import outrigger.config.Layers;
import outrigger.config.Settings;
import outrigger.config.match.Address;
import outrigger.config.read.Layer;
import outrigger.config.read.Overrides;
import outrigger.config.read.SettingsException;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.retry.Backoff;
import outrigger.engine.stats.Counter;
import outrigger.engine.time.Clock;
import outrigger.engine.watch.Watchdog;
import outrigger.support.Events;
import outrigger.support.InternalErrors;
import outrigger.support.Log;

/** An engine on a fake clock, with one named destination. Waiting takes no real time. */
final class World implements Clock {
  final ByteArrayOutputStream logged = new ByteArrayOutputStream();
  final Log log = new Log(new PrintStream(logged, true));
  final InternalErrors errors = new InternalErrors(log);
  final Watchdog watchdog = new Watchdog(this, Runnable::run, errors);
  final Destinations destinations;
  final Destination destination;

  /** Where in its range each backoff falls. */
  volatile double jitter = 1;

  private final AtomicLong now = new AtomicLong(1);
  private Layer layer;

  World(String policies) {
    layer = Layer.EMPTY;
    Backoff backoff =
        new Backoff() {
          @Override
          protected double random() {
            return jitter;
          }
        };
    destinations =
        new Destinations(
            new Engine(this, watchdog, backoff, new Events(log)),
            with("destinations.d { match = d.test\n" + policies + "\n}"));
    destination = of("d.test");
  }

  @Override
  public long now() {
    return now.get();
  }

  @Override
  public void parkUntil(long instant) {
    now.accumulateAndGet(instant, Math::max);
    watchdog.sweepIfDue();
  }

  void pass(long millis) {
    parkUntil(now() + MILLISECONDS.toNanos(millis));
  }

  long millis() {
    return NANOSECONDS.toMillis(now());
  }

  Destination of(String host) {
    return destinations.of(Address.http("http", host, 80, "/"), "GET");
  }

  void configure(String hocon) {
    destinations.apply(with(hocon));
  }

  void enableChaos(int seed) {
    Properties properties = new Properties();
    properties.setProperty("outrigger.chaos", "{ enabled = true, seed = " + seed + " }");
    layer = layer.under(Layers.load("", properties).written());
  }

  void retune(String policies) {
    configure("destinations.d { " + policies + " }");
  }

  long count(Counter counter) {
    return destination.stats().get(counter);
  }

  BreakerState breaker() {
    return destination.breakerState();
  }

  int placesTaken() {
    return destination.bulkhead.taken();
  }

  /** Starts a call as if on a thread of its own. */
  Caller start() {
    return new Caller(destination).startElsewhere();
  }

  /** Makes whole calls, a millisecond apart, each of one attempt. */
  void calls(int times, Outcome outcome) {
    for (int i = 0; i < times; i++) {
      Caller caller = start();
      assertThat(caller.step).isEqualTo(Step.RUN);
      pass(1);
      caller.call.attemptEnded(outcome);
    }
  }

  /** Makes a call whose every attempt fails repeatably, and gives the attempts' start times. */
  List<Long> failingCall(long retryAfterMillis) {
    List<Long> starts = new ArrayList<>();
    Caller caller = start();
    long began = millis();
    for (Step step = caller.step; step == Step.RUN; ) {
      starts.add(millis() - began);
      step =
          caller.call.attemptEndedRepeatably(
              Outcome.FAILURE, MILLISECONDS.toNanos(retryAfterMillis));
      step = BlockingDriver.await(caller.call, step);
    }
    return starts;
  }

  private Settings with(String hocon) {
    try {
      layer = layer.under(Overrides.read(hocon));
      return new Settings(layer);
    } catch (SettingsException e) {
      throw new AssertionError(e);
    }
  }
}
