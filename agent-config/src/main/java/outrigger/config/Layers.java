package outrigger.config;

import java.util.List;
import java.util.Properties;
import outrigger.config.read.Layer;
import outrigger.config.read.SettingsException;
import outrigger.config.read.Sources;
import outrigger.config.read.SystemProperties;
import outrigger.config.schema.Key;

/** The file, the system properties and the live overrides, the later winning. Immutable. */
public final class Layers {
  private final Properties properties;
  private final Reading reading;
  private final Composition composition;
  private final OverrideList overrides;

  private Layers(
      Properties properties, Reading reading, Composition composition, OverrideList overrides) {
    this.properties = properties;
    this.reading = reading;
    this.composition = composition;
    this.overrides = overrides;
  }

  /**
   * Reads the settings at start-up. If they are invalid, no policy applies and {@link #error} says
   * why.
   *
   * @param file a path, or empty for none
   */
  public static Layers load(String file, Properties properties) {
    Properties own = SystemProperties.snapshot(properties);
    Reading reading = new Reading(file, own, new Sources());
    Composition composition =
        reading.alone != null ? reading.alone : Composition.of(SystemProperties.readMode(own));
    return new Layers(own, reading, composition, OverrideList.EMPTY);
  }

  /** Takes a file anew. If it is invalid, the settings stay and {@link #error} says why. */
  public Layers with(Reading next) {
    Composition composed = next.alone == null ? composition : next.alone.with(overrides.merged());
    return new Layers(properties, next, composed, overrides);
  }

  /** Adds a lasting override to the earlier ones, if all the settings are valid with it. */
  public Layers with(Layer override) throws SettingsException {
    return with(override, OverrideList.LASTING);
  }

  /** The same, for one that ends at an instant of the caller's clock. */
  public Layers with(Layer override, long endsAt) throws SettingsException {
    Composition added = composition.plus(override);
    OverrideList more = overrides.with(override, endsAt);
    if (composition.dormant.isEmpty()) {
      return new Layers(properties, reading, added, more);
    }
    Layers next = with(more);
    next.composition.requireInForce(override);
    return next;
  }

  /** Takes back one override that was given an end of its own. */
  public Layers without(Layer override) {
    return with(overrides.without(override));
  }

  /** The same layers with one more property, which counts from the next {@link Reading} on. */
  public Layers withProperty(Key<?> key, String value) {
    Properties more = SystemProperties.snapshot(properties);
    more.setProperty("outrigger." + key, value);
    return new Layers(more, reading, composition, overrides);
  }

  public Layers withoutOverrides() {
    return with(OverrideList.EMPTY);
  }

  public Layers withoutOverridesEndedBy(long now) {
    return with(overrides.withoutEndedBy(now));
  }

  public String file() {
    return reading.file;
  }

  public Sources sources() {
    return reading.sources;
  }

  /** {@code file:line: cause}, or empty. */
  public String error() {
    return reading.error;
  }

  public OverrideList overrides() {
    return overrides;
  }

  /** Why some overrides are not in force, a line for each reason. */
  public List<String> dormant() {
    return composition.dormant;
  }

  public Settings settings() {
    return composition.settings();
  }

  /** What the file and the system properties say. */
  public Layer written() {
    return composition.base;
  }

  Properties properties() {
    return properties;
  }

  private Layers with(OverrideList next) {
    return new Layers(properties, reading, composition.with(next.merged()), next);
  }
}
