package outrigger.management;

import java.util.Properties;
import org.jspecify.annotations.Nullable;
import outrigger.config.Layers;
import outrigger.config.OverrideList;
import outrigger.config.Reading;
import outrigger.config.read.Layer;
import outrigger.config.read.Overrides;
import outrigger.config.read.SettingsException;
import outrigger.config.read.Sources;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Mode;
import outrigger.engine.Destinations;
import outrigger.support.Event;
import outrigger.support.Events;
import outrigger.support.Log;

/** Every change of the settings while the agent runs. Each applies whole or not at all. */
public final class LiveSettings {
  private final Destinations destinations;
  private final Events events;
  private volatile Layers layers;
  private @Nullable Object lastLook;
  private boolean ended;

  public LiveSettings(Layers layers, Destinations destinations) {
    this.layers = layers;
    this.destinations = destinations;
    events = destinations.engine.events;
  }

  public Layers layers() {
    return layers;
  }

  /** Applies a saved file, once two looks in a row have found it alike and so no longer growing. */
  public void reloadIfSaved() {
    Sources sources = layers.sources();
    Object look = sources.haveChanged() ? sources.current() : null;
    if (look != null && look.equals(lastLook)) {
      reload();
    }
    lastLook = look;
  }

  public synchronized void expireOverrides() {
    long now = destinations.engine.clock.now();
    if (!ended && layers.overrides().firstEnd() <= now) {
      String over = inOneLine(layers.overrides().renderEndedBy(now));
      apply(layers.withoutOverridesEndedBy(now), "override ended: " + over);
    }
  }

  /** Passes every new call straight through, for good. */
  public synchronized void end() {
    ended = true;
    Properties off = new Properties();
    off.setProperty("outrigger." + Keys.MODE, Mode.OFF.toString());
    destinations.apply(Layers.load("", off).settings());
  }

  /** Gives the error, or nothing. The file is read outside the lock, since its disk may hang. */
  String reload() {
    Reading reading = new Reading(layers.file(), layers);
    synchronized (this) {
      if (!ended && reading.file.equals(layers.file())) {
        Layers next = layers.with(reading);
        apply(
            next,
            next.error().isEmpty()
                ? "settings reloaded" + (next.file().isEmpty() ? "" : " from " + next.file())
                : "settings unchanged: " + next.error());
      }
      return layers.error();
    }
  }

  /** Changes to another file, unless that is invalid. */
  void useFile(String file) {
    Reading reading = new Reading(file, layers);
    if (!reading.error.isEmpty()) {
      throw new IllegalArgumentException(reading.error);
    }
    synchronized (this) {
      apply(layers.with(reading), "settings from " + file);
    }
  }

  /**
   * Adds an override.
   *
   * @param destination what the text is relative to, or null for {@code outrigger}
   * @param lifetime nanoseconds, or {@link OverrideList#LASTING}
   * @throws IllegalArgumentException with no cause, which a remote console could not load
   */
  @SuppressWarnings("UnusedException")
  synchronized void override(@Nullable String destination, @Nullable String hocon, long lifetime) {
    if (hocon == null) {
      throw new IllegalArgumentException("no value was given");
    }
    boolean lasts = lifetime == OverrideList.LASTING;
    try {
      Layer override =
          destination == null ? Overrides.read(hocon) : Overrides.read(destination, hocon);
      apply(
          layers.with(override, lasts ? lifetime : destinations.engine.clock.now() + lifetime),
          (lasts ? "override: " : "override for " + DurationType.format(lifetime) + ": ")
              + inOneLine(override.render()));
    } catch (SettingsException e) {
      throw new IllegalArgumentException(e.getMessage());
    }
  }

  /** Puts one override in the place of another, and gives it. Either may be absent. */
  @SuppressWarnings("UnusedException")
  synchronized @Nullable Layer replace(@Nullable Layer earlier, String hocon, long lifetime) {
    if (ended || (earlier == null && hocon.isEmpty())) {
      return null;
    }
    try {
      Layers rest = earlier == null ? layers : layers.without(earlier);
      Layer next = hocon.isEmpty() ? null : Overrides.read(hocon);
      apply(
          next == null ? rest : rest.with(next, destinations.engine.clock.now() + lifetime),
          "chaos command: " + (next == null ? "no override" : inOneLine(next.render())));
      return next;
    } catch (SettingsException e) {
      throw new IllegalArgumentException(e.getMessage());
    }
  }

  @SuppressWarnings("UnusedException")
  void tryOut(String hocon) {
    try {
      layers.with(Overrides.read(hocon));
    } catch (SettingsException e) {
      throw new IllegalArgumentException(e.getMessage());
    }
  }

  /** As if by a property, so that it outlasts the file. */
  void enableChaos() {
    synchronized (this) {
      apply(layers.withProperty(Keys.CHAOS_ENABLED, "true"), "chaos enabled");
    }
    reload();
  }

  /** Overrides one key, as the setter of an attribute does. */
  void set(@Nullable String destination, Key<?> key, @Nullable String text) {
    String hocon = text == null ? null : Overrides.assignment(key, text);
    override(destination, hocon, OverrideList.LASTING);
  }

  synchronized void clearOverrides() {
    apply(layers.withoutOverrides(), "overrides cleared");
  }

  String renderOverrides() {
    Layers current = layers;
    StringBuilder text =
        new StringBuilder(current.overrides().render(destinations.engine.clock.now()));
    current.dormant().forEach(why -> text.append("# ").append(dormancy(why)).append('\n'));
    return text.toString();
  }

  private void apply(Layers next, String what) {
    if (ended) {
      throw new IllegalArgumentException("the agent is being detached");
    }
    Layers previous = layers;
    if (next.settings() != previous.settings()) {
      destinations.apply(next.settings());
    }
    layers = next;
    events.publish(Event.SETTINGS, null, what);
    for (String why : next.dormant()) {
      if (!previous.dormant().contains(why)) {
        events.publish(Event.SETTINGS, null, dormancy(why));
      }
    }
  }

  private static String dormancy(String why) {
    return Log.printable("an override is not in force: " + why);
  }

  private static String inOneLine(String lines) {
    return lines.trim().replace("\n", ", ");
  }
}
