package outrigger.management;

import org.jspecify.annotations.Nullable;
import outrigger.config.Layers;
import outrigger.config.read.Layer;
import outrigger.config.read.Overrides;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.Key;
import outrigger.engine.Destinations;
import outrigger.support.Coverage;
import outrigger.support.InternalErrors;
import outrigger.support.Log;

/** The running agent as an operator sees it. It loads nothing of JMX. */
public final class Control {
  final String version;
  final Destinations destinations;
  final InternalErrors errors;
  final Coverage coverage;

  private final Log log;
  private volatile Layers layers;

  public Control(
      String version,
      Layers layers,
      Destinations destinations,
      Log log,
      InternalErrors errors,
      Coverage coverage) {
    this.version = version;
    this.layers = layers;
    this.destinations = destinations;
    this.log = log;
    this.errors = errors;
    this.coverage = coverage;
  }

  Layers layers() {
    return layers;
  }

  /**
   * Adds an override, whole or not at all.
   *
   * @param destination what the text is relative to, or null for {@code outrigger}
   * @throws IllegalArgumentException with no cause, which a remote console could not load
   */
  @SuppressWarnings("UnusedException")
  synchronized void override(@Nullable String destination, @Nullable String hocon) {
    if (hocon == null) {
      throw new IllegalArgumentException("no value was given");
    }
    try {
      Layer override =
          destination == null ? Overrides.read(hocon) : Overrides.read(destination, hocon);
      apply(layers.with(override));
      log.line("override: " + override.render().trim().replace("\n", ", "));
    } catch (SettingsException e) {
      throw new IllegalArgumentException(e.getMessage());
    }
  }

  /** Overrides one key, as the setter of an attribute does. */
  void set(@Nullable String destination, Key<?> key, @Nullable String text) {
    override(destination, text == null ? null : Overrides.assignment(key, text));
  }

  synchronized void clearOverrides() {
    apply(layers.withoutOverrides());
    log.line("overrides cleared");
  }

  private void apply(Layers next) {
    destinations.apply(next.settings());
    layers = next;
  }
}
