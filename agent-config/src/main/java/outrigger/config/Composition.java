package outrigger.config;

import java.util.ArrayList;
import java.util.List;
import outrigger.config.read.Layer;
import outrigger.config.read.SettingsException;

/**
 * Overrides laid over the other layers. One that no longer fits, because its destination has gone
 * for instance, lies dormant: it must keep neither a saved file nor an expiry from taking effect.
 */
final class Composition {
  final Layer base;
  final Settings settings;
  final List<String> dormant = new ArrayList<>();
  private final Layer active;

  Composition(Layer base, Layer overrides) throws SettingsException {
    this.base = base;
    Layer fitting = overrides;
    Settings built = null;
    while (built == null) {
      try {
        built = new Settings(base.under(fitting));
      } catch (SettingsException e) {
        if (fitting == Layer.EMPTY) {
          throw e;
        }
        dormant.add(String.valueOf(e.getMessage()));
        fitting = fitting.withoutCulpritOf(e);
      }
    }
    active = fitting;
    settings = built;
  }

  /** The same base, under other overrides. */
  Composition with(Layer overrides) {
    return overrides == Layer.EMPTY && active == Layer.EMPTY && dormant.isEmpty()
        ? this
        : of(base, overrides);
  }

  /** Takes a base that is known to be valid. */
  static Composition of(Layer base, Layer overrides) {
    try {
      return new Composition(base, overrides);
    } catch (SettingsException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Throws unless a further override fits in whole. */
  void check(Layer override) throws SettingsException {
    new Settings(base.under(active).under(override));
  }
}
