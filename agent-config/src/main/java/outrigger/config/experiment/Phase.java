package outrigger.config.experiment;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import outrigger.config.read.Block;
import outrigger.config.read.Layer;
import outrigger.config.read.Node;
import outrigger.config.read.Overrides;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.FaultKeys;
import outrigger.config.schema.FaultKind;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** A stretch of an experiment, with the faults and other settings that hold during it. */
public final class Phase {
  /** So long after its end a phase's settings go, even if nobody takes them back. */
  public static final long SLACK = SECONDS.toNanos(30);

  public final String name;
  public final String where;

  /** In nanoseconds. */
  public final long length;

  public final List<Expectation> expectations;
  public final List<Fault> faults = new ArrayList<>();

  /** Its settings, each of which knows its line. */
  public final Layer layer;

  private final StringBuilder settings;

  /** A fault that must fire. */
  public static final class Fault {
    public final FaultKind kind;

    /** The name of a destination, or where it is a default, of a protocol's block. */
    public final String target;

    public final boolean isDefault;

    Fault(FaultKind kind, String target, boolean isDefault) {
      this.kind = kind;
      this.target = target;
      this.isDefault = isDefault;
    }

    @Override
    public String toString() {
      return kind + " on " + (isDefault ? "defaults." : "") + target;
    }
  }

  Phase(Node block, int number, List<String> counters) throws SettingsException {
    Members members = new Members(block, "name", "for", "defaults", "destinations", "expect");
    where = block.where();
    name = members.read("name", "phase " + number, Function.identity());
    length = Members.parse(members.require("for", "10s"), text -> DurationType.read(text, false));
    expectations = Expectation.in(members.get("expect"), counters);
    layer =
        Overrides.read(
            where,
            Stream.of(members.get("defaults"), members.get("destinations"))
                .filter(Objects::nonNull)
                .collect(Collectors.toList()));
    settings = new StringBuilder(layer.render());
    for (Protocol protocol : Protocol.values()) {
      addFaults(layer.defaults(protocol), protocol.blockName(), true);
    }
    layer.destinations().forEach((destination, own) -> addFaults(own, destination, false));
  }

  /** As a live override. */
  public String settings() {
    return settings.toString();
  }

  /** A fault lasts for its phase, unless it says otherwise. */
  private void addFaults(Block block, String target, boolean isDefault) {
    for (FaultKind kind : FaultKind.values()) {
      FaultKeys.Common keys = Keys.FAULTS.of(kind);
      if (block.get(keys.on)) {
        faults.add(new Fault(kind, target, isDefault));
        if (!block.has(keys.lifetime)) {
          settings
              .append(isDefault ? "defaults." + target : "destinations." + Overrides.quoted(target))
              .append('.')
              .append(keys.lifetime)
              .append(" = ")
              .append(DurationType.format(length + SLACK))
              .append('\n');
        }
      }
    }
  }
}
