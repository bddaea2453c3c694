package outrigger.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import outrigger.config.read.Layer;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.DurationType;

/** The live overrides in the order in which they were set, each with its end. Immutable. */
public final class OverrideList {
  public static final long LASTING = Long.MAX_VALUE;

  static final OverrideList EMPTY = new OverrideList(Collections.emptyList());
  private static final int MAX_SEPARATE = 1000;

  private final List<Timed> all;

  private OverrideList(List<Timed> all) {
    this.all = all;
  }

  /** The instant at which the first of them ends, or {@link #LASTING}. */
  public long firstEnd() {
    long first = LASTING;
    for (Timed each : all) {
      first = Math.min(first, each.endsAt);
    }
    return first;
  }

  /** One line of HOCON for each key, with a comment on the time that it has left. */
  public String render(long now) {
    StringBuilder text = new StringBuilder();
    for (Timed each : all) {
      String lines = each.layer.render();
      if (each.endsAt != LASTING) {
        lines = lines.replace("\n", "  # ends in " + DurationType.rough(each.endsAt - now) + "\n");
      }
      text.append(lines);
    }
    return text.toString();
  }

  /** Only those that have ended by then, in the form of {@link Layer#render}. */
  public String renderEndedBy(long now) {
    return all.stream()
        .filter(each -> each.endsAt <= now)
        .map(each -> each.layer.render())
        .collect(Collectors.joining());
  }

  Layer merged() {
    Layer merged = Layer.EMPTY;
    for (Timed each : all) {
      merged = merged.under(each.layer);
    }
    return merged;
  }

  OverrideList with(Layer override, long endsAt) throws SettingsException {
    List<Timed> more = new ArrayList<>(all);
    // One that a script renews again and again would else pile up.
    Set<String> keys = override.keys();
    more.removeIf(earlier -> earlier.endsAt <= endsAt && earlier.layer.keys().equals(keys));
    Layer joined = override;
    if (!more.isEmpty() && more.get(more.size() - 1).endsAt == endsAt) {
      joined = more.remove(more.size() - 1).layer.under(override);
    }
    if (more.size() >= MAX_SEPARATE) {
      throw new SettingsException(
          "override", "there are " + MAX_SEPARATE + " already; clear them first");
    }
    more.add(new Timed(joined, endsAt));
    return new OverrideList(more);
  }

  OverrideList without(Layer override) {
    List<Timed> rest = new ArrayList<>(all);
    rest.removeIf(each -> each.layer == override);
    return new OverrideList(rest);
  }

  OverrideList withoutEndedBy(long now) {
    List<Timed> rest = new ArrayList<>(all);
    rest.removeIf(each -> each.endsAt <= now);
    return new OverrideList(rest);
  }

  private static final class Timed {
    final Layer layer;
    final long endsAt;

    Timed(Layer layer, long endsAt) {
      this.layer = layer;
      this.endsAt = endsAt;
    }
  }
}
