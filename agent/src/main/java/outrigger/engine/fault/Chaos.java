package outrigger.engine.fault;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.config.FaultSettings;
import outrigger.config.Settings;
import outrigger.config.schema.DurationType;
import outrigger.engine.time.Clock;
import outrigger.support.Event;
import outrigger.support.Events;

/** The faults that have been set in this JVM, and whoever is watching what they do. */
public final class Chaos {
  /** Hears what calls do and meet, on their own threads. */
  public interface Witness {
    void saw(Sighting sighting);
  }

  final Clock clock;

  private final Events events;

  /** Those that have ended stay for as long as they are written, so that they do not start anew. */
  private volatile Map<Object, Episode> byIdentity = Collections.emptyMap();

  private volatile @Nullable Witness witness;
  private volatile boolean busy;

  public Chaos(Clock clock, Events events) {
    this.clock = clock;
    this.events = events;
  }

  /** False while no fault is running and nobody watches, which is all that a call then asks. */
  public boolean isBusy() {
    return busy;
  }

  /** Starts the faults that have been set since the last time, and ends those that have gone. */
  public synchronized void apply(Settings settings) {
    if (byIdentity.isEmpty() && settings.faults().isEmpty()) {
      return;
    }
    Map<Object, Episode> next = new LinkedHashMap<>();
    List<Episode> started = new ArrayList<>();
    for (FaultSettings fault : settings.faults()) {
      if (!byIdentity.containsKey(fault.identity) && !next.containsKey(fault.identity)) {
        Episode episode = new Episode(fault, settings.chaosSeed(), clock.now());
        next.put(fault.identity, episode);
        started.add(episode);
      }
    }
    Set<Object> inForce = identitiesOf(settings.faults());
    Set<Object> written = identitiesOf(settings.faultsWritten());
    for (Episode episode : byIdentity.values()) {
      episode.suspended = !inForce.contains(episode.settings.identity);
      if (written.contains(episode.settings.identity)) {
        next.put(episode.settings.identity, episode);
      } else {
        end(episode);
      }
    }
    byIdentity = next;
    started.forEach(
        episode -> tell(episode, "started, for " + DurationType.format(episode.settings.lifetime)));
    updateBusy();
  }

  /** Announces the end of those whose time is up. They have stopped acting already. */
  public synchronized void expire() {
    for (Episode episode : byIdentity.values()) {
      if (episode.isOver(clock.now())) {
        end(episode);
      }
    }
    updateBusy();
  }

  /** Ends them all until they are set again, and gives the number that were running. */
  public synchronized int stop() {
    int running = running().size();
    byIdentity.values().forEach(this::end);
    updateBusy();
    return running;
  }

  /** Such as {@code payments: hang}. */
  public List<String> running() {
    return byIdentity.values().stream()
        .filter(episode -> episode.isOn(clock.now()))
        .map(episode -> episode.settings.owner + ": " + episode.settings.kind)
        .collect(Collectors.toList());
  }

  public synchronized void watch(@Nullable Witness newWitness) {
    witness = newWitness;
    updateBusy();
  }

  @Nullable Witness witness() {
    return witness;
  }

  /** Null once it has ended. */
  @Nullable Episode episodeOf(FaultSettings fault) {
    Episode episode = byIdentity.get(fault.identity);
    return episode != null && episode.isOn(clock.now()) ? episode : null;
  }

  private static Set<Object> identitiesOf(List<FaultSettings> faults) {
    return faults.stream().map(fault -> fault.identity).collect(Collectors.toSet());
  }

  private void end(Episode episode) {
    if (!episode.wasEnded()) {
      episode.end();
      tell(episode, "ended");
    }
  }

  private void tell(Episode episode, String what) {
    events.publish(
        Event.FAULT, episode.settings.owner, "fault " + episode.settings.kind + " " + what);
  }

  private void updateBusy() {
    boolean any = witness != null;
    for (Episode episode : byIdentity.values()) {
      any |= !episode.wasEnded() && !episode.suspended;
    }
    busy = any;
  }
}
