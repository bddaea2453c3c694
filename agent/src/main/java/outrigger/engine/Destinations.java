package outrigger.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import outrigger.config.Settings;
import outrigger.config.match.Address;
import outrigger.config.match.JdbcUrl;
import outrigger.config.match.Route;
import outrigger.config.schema.Protocol;
import outrigger.engine.breaker.BreakerState;

/** All destinations, and which of them a call belongs to. */
public final class Destinations {
  /** Bounds the work that a call to a new host does in search of a destination to evict. */
  private static final int MAX_EVICTION_STEPS = 1024;

  /** Hears of destinations as they come and go. */
  public interface Listener {
    void added(Destination destination);

    void removed(Destination destination);
  }

  public final Engine engine;
  private final Map<String, Destination> byName = new ConcurrentHashMap<>();
  private final Deque<Destination> discovered = new ArrayDeque<>();

  /** Those that the settings have dropped while calls were under way there. */
  private final List<Destination> departing = new ArrayList<>();

  private volatile Settings settings;
  private @Nullable Listener listener;

  public Destinations(Engine engine, Settings settings) {
    this.engine = engine;
    this.settings = settings;
    apply(settings);
  }

  public Settings settings() {
    return settings;
  }

  /** In the order of their names. */
  public List<Destination> all() {
    return new ArrayList<>(new TreeMap<>(byName).values());
  }

  public @Nullable Destination named(String name) {
    return byName.get(name);
  }

  /** All at which a call may be in flight. */
  public synchronized List<Destination> allWithCalls() {
    departing.removeIf(destination -> destination.slots.isEmpty());
    List<Destination> all = all();
    all.addAll(departing);
    return all;
  }

  /** Lets the calls under way finish their attempts, with no wait or retry of the agent's. */
  public void beginToStop() {
    engine.beginToStop();
    engine.chaos.stop();
    allWithCalls().forEach(Destination::releaseWaiters);
  }

  public Destination of(Address address, String method) {
    String name = settings.routes().find(address, method);
    return find(name != null ? name : address.origin(), Protocol.HTTP);
  }

  public Destination of(JdbcUrl url) {
    String name = settings.routes().find(url);
    return find(name != null ? name : url.name(), Protocol.JDBC);
  }

  /** The destination that a route of the settings leads to. */
  public Destination of(Route route) {
    return find(route.destination(), Protocol.JDBC);
  }

  /** Whether a destination that was found under those settings can be used without a new lookup. */
  public boolean isStillRight(Destination destination, Settings foundUnder) {
    destination.markUsed();
    return foundUnder == settings && !destination.slots.isRetired();
  }

  /** Puts new settings in force. Every destination that remains keeps its state. */
  public synchronized void apply(Settings next) {
    Settings previous = settings;
    engine.chaos.apply(next);
    for (Destination destination : byName.values()) {
      destination.retune(next);
    }
    for (String name : next.named()) {
      if (!byName.containsKey(name)) {
        add(name, requireNonNull(next.protocolOf(name)), next);
      }
    }
    settings = next;
    for (Iterator<Destination> each = discovered.iterator(); each.hasNext(); ) {
      if (next.named().contains(each.next().name())) {
        each.remove();
      }
    }
    for (String name : previous.named()) {
      Destination destination = byName.get(name);
      if (destination != null && !next.named().contains(name)) {
        remove(destination);
        departing.add(destination);
      }
    }
    if (!departing.isEmpty()) {
      departing.removeIf(destination -> destination.slots.isEmpty());
    }
    shrinkDiscoveredTo(next.maxDiscovered());
  }

  /** Tells the listener of every destination that there is, and from then on of every change. */
  public synchronized void listen(Listener newListener) {
    listener = newListener;
    for (Destination destination : byName.values()) {
      newListener.added(destination);
    }
  }

  /** Tells the listener that every destination has gone, and then nothing more. */
  public synchronized void dismissListener() {
    if (listener != null) {
      byName.values().forEach(listener::removed);
    }
    listener = null;
  }

  private Destination find(String name, Protocol protocol) {
    Destination destination = byName.get(name);
    if (destination == null) {
      return discover(name, protocol);
    }
    destination.markUsed();
    return destination;
  }

  private synchronized Destination discover(String name, Protocol protocol) {
    Destination destination = byName.get(name);
    if (destination != null) {
      return destination;
    }
    // One that has settings of its own is wanted, and there are no more of them than were written.
    if (shrinkDiscoveredTo(settings.maxDiscovered() - 1) || settings.protocolOf(name) != null) {
      destination = add(name, protocol, settings);
      discovered.addLast(destination);
      return destination;
    }
    Destination overflow = byName.get(settings.overflowName());
    return overflow != null ? overflow : add(settings.overflowName(), protocol, settings);
  }

  /** Evicts by the clock algorithm, and tells whether that made enough room. */
  private boolean shrinkDiscoveredTo(int size) {
    int steps = Math.min(2 * discovered.size(), MAX_EVICTION_STEPS);
    while (discovered.size() > size && !discovered.isEmpty() && steps > 0) {
      Destination oldest = discovered.removeFirst();
      if (!oldest.usedLately && isEvictable(oldest)) {
        remove(oldest);
      } else {
        oldest.usedLately = false;
        discovered.addLast(oldest);
        steps--;
      }
    }
    return discovered.size() <= size;
  }

  private boolean isEvictable(Destination destination) {
    destination.slots.lapseUnread();
    return destination.slots.isEmpty()
        && destination.breakerState() == BreakerState.CLOSED
        && settings.protocolOf(destination.name()) == null;
  }

  private Destination add(String name, Protocol protocol, Settings inForce) {
    Destination destination = new Destination(name, protocol, inForce, engine);
    byName.put(name, destination);
    if (listener != null) {
      listener.added(destination);
    }
    return destination;
  }

  private void remove(Destination destination) {
    byName.remove(destination.name());
    destination.slots.retire(); // calls that are under way finish there, deadlines and all
    if (listener != null) {
      listener.removed(destination);
    }
  }
}
