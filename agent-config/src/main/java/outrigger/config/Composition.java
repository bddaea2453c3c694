package outrigger.config;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.config.read.Layer;
import outrigger.config.read.SettingsException;

/**
 * Overrides laid over the other layers. One that no longer fits, because its destination has gone
 * for instance, lies dormant: it must keep neither a saved file nor an expiry from taking effect.
 */
final class Composition {
  final Layer base;
  final List<String> dormant = new ArrayList<>();
  private final Settings alone;
  private Settings settings;
  private Layer active = Layer.EMPTY;

  /** Throws unless the base is valid by itself, since overrides may end. */
  Composition(Layer base) throws SettingsException {
    this(base, new Settings(base));
  }

  private Composition(Layer base, Settings settings) {
    this.base = base;
    alone = settings;
    this.settings = settings;
  }

  /** Takes a base that is known to be valid. */
  static Composition of(Layer base) {
    try {
      return new Composition(base);
    } catch (SettingsException e) {
      throw new IllegalStateException(e);
    }
  }

  Settings settings() {
    return settings;
  }

  /** The same base, under other overrides. */
  Composition with(Layer overrides) {
    if (overrides == Layer.EMPTY) {
      return active == Layer.EMPTY && dormant.isEmpty() ? this : new Composition(base, alone);
    }
    Composition next = new Composition(base, alone);
    if (next.tryAdd(overrides) != null) {
      next.addWhatFits(overrides.parts());
    }
    return next;
  }

  /** Throws unless a further override fits in whole. */
  Composition plus(Layer override) throws SettingsException {
    Composition next = new Composition(base, alone);
    next.active = active;
    next.add(override);
    return next;
  }

  /** Throws if some of the override has joined a block that lies dormant. */
  void requireInForce(Layer override) throws SettingsException {
    if (!dormant.isEmpty() && !active.under(override).render().equals(active.render())) {
      throw new SettingsException(
          "an earlier override of that block is in the way", dormant.get(0));
    }
  }

  /** By halves, since each try builds all the settings. */
  private void addWhatFits(List<Layer> parts) {
    Layer all = Layer.EMPTY;
    for (Layer part : parts) {
      all = all.under(part);
    }
    String misfit = tryAdd(all);
    if (misfit != null && parts.size() == 1) {
      dormant.add(misfit);
    } else if (misfit != null) {
      addWhatFits(parts.subList(0, parts.size() / 2));
      addWhatFits(parts.subList(parts.size() / 2, parts.size()));
    }
  }

  /** Gives why it does not fit, or null. */
  private @Nullable String tryAdd(Layer more) {
    try {
      add(more);
      return null;
    } catch (SettingsException e) {
      return String.valueOf(e.getMessage());
    }
  }

  /** Changes nothing if it throws. */
  private void add(Layer more) throws SettingsException {
    settings = new Settings(base.under(active).under(more), alone.faultsWritten());
    active = active.under(more);
  }
}
