package outrigger.alert;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.config.schema.Mode;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.breaker.History;
import outrigger.support.Event;
import outrigger.support.Log;

/** Looks for what should wake somebody, and makes an event of each beginning and end. */
public final class Alerts {
  private static final long LONG_OUTAGE = MINUTES.toNanos(5);
  private static final int SEVERAL = 3;
  private static final double HIGH_PERCENT = 90;

  private final Destinations destinations;
  private final Load load;
  private final Map<Destination, Trends> trends = new WeakHashMap<>();
  private final List<Alert> ofLoad = new ArrayList<>();
  private Map<List<?>, Alert> active = new LinkedHashMap<>();
  private long loadIsDueAt;

  public Alerts(Destinations destinations, Load load) {
    this.destinations = destinations;
    this.load = load;
    loadIsDueAt = destinations.engine.clock.now() + MINUTES.toNanos(1);
  }

  /** Gives those that hold now. */
  public List<String> check() {
    Map<List<?>, Alert> found = new LinkedHashMap<>();
    for (Alert alert : find(destinations.engine.clock.now())) {
      found.put(alert.key(), alert);
      if (active.remove(alert.key()) == null) {
        destinations.engine.events.publish(Event.ALERT, alert.destination, "ALERT: " + alert.text);
      }
    }
    for (Alert ended : active.values()) {
      destinations.engine.events.publish(
          Event.ALERT, ended.destination, "alert ended: " + ended.text);
    }
    active = found;
    return found.values().stream().map(Alert::toString).collect(Collectors.toList());
  }

  private List<Alert> find(long now) {
    List<Alert> found = new ArrayList<>();
    int open = 0;
    for (Destination destination : destinations.all()) {
      String name = destination.name();
      long down = downFor(destination, now);
      open += down >= 0 ? 1 : 0;
      if (down >= LONG_OUTAGE) {
        found.add(new Alert(name, "outage", "the breaker has been open for over 5 minutes"));
      }
      trends
          .computeIfAbsent(destination, none -> new Trends(now))
          .check(
              destination.stats(), now, (about, text) -> found.add(new Alert(name, about, text)));
    }
    if (open >= SEVERAL) {
      found.add(new Alert(null, "breakers", open + " breakers are open at once"));
    }
    if (now >= loadIsDueAt) {
      loadIsDueAt = now + MINUTES.toNanos(1);
      checkLoad();
    }
    found.addAll(ofLoad);
    return found;
  }

  /**
   * A breaker that no call comes to cannot close, and shows nothing of its destination any more.
   */
  private static long downFor(Destination destination, long now) {
    History history = destination.breaker().history();
    boolean unused =
        destination.breakerState() == BreakerState.HALF_OPEN
            && history.inPresentStateFor(now) > LONG_OUTAGE
            && destination.inFlight() == 0;
    return unused || destination.policies().mode == Mode.OFF ? -1 : history.downFor(now);
  }

  private void checkLoad() {
    ofLoad.clear();
    if (load.cpuPercent() > HIGH_PERCENT) {
      ofLoad.add(
          new Alert(null, "cpu", "the JVM has used over 90% of its processors for a minute"));
    }
    if (load.heapPercent() > HIGH_PERCENT) {
      ofLoad.add(new Alert(null, "heap", "the heap is over 90% full after a collection"));
    }
  }

  private static final class Alert {
    final @Nullable String destination;
    final String about;
    final String text;

    Alert(@Nullable String destination, String about, String text) {
      this.destination = destination;
      this.about = about;
      this.text = text;
    }

    List<?> key() {
      return Arrays.asList(destination, about);
    }

    @Override
    public String toString() {
      return destination == null ? text : Log.printable(destination) + ": " + text;
    }
  }
}
