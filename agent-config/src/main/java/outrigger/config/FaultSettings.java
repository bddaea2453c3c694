package outrigger.config;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import outrigger.config.read.Block;
import outrigger.config.schema.FaultKeys;
import outrigger.config.schema.FaultKind;
import outrigger.config.schema.FileType;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** One fault in force. Durations are in nanoseconds. Of its own values, each kind has a few. */
public final class FaultSettings {
  public final FaultKind kind;

  /** The destination, or the block of defaults, in which it was set. */
  public final String owner;

  /** Equal for as long as nobody sets it again. A file that is saved with it unchanged does not. */
  public final Object identity;

  public final double percent;
  public final int skip;

  /** 0 where there is no limit. */
  public final int first;

  public final long lifetime;
  public final long delay;
  public final long jitter;
  public final FixedResponse response;
  public final boolean connects;
  public final boolean writesOnly;
  public final int bytesPerSecond;
  public final long cutAfter;
  public final String sqlState;
  public final int sqlCode;

  private FaultSettings(FaultKind kind, Block block, String owner) {
    FaultKeys keys = Keys.FAULTS;
    FaultKeys.Common common = keys.of(kind);
    this.kind = kind;
    this.owner = owner;
    identity = identityOf(common.on, block, owner);
    percent = block.get(common.rate);
    skip = block.get(common.skip);
    first = block.get(common.first);
    lifetime = block.get(common.lifetime);
    delay = block.get(keys.delayTime);
    jitter = block.get(keys.delayJitter);
    response = new FixedResponse(block, keys.response, FileType.NONE);
    connects = block.get(keys.connects);
    writesOnly = kind == FaultKind.LOSE_REPLY && block.get(keys.writesOnly);
    bytesPerSecond = block.get(keys.bytesPerSecond);
    cutAfter = block.get(keys.cutAfter);
    sqlState = block.get(keys.sqlState);
    sqlCode = block.get(keys.sqlCode);
  }

  /** Those of a destination's own values, laid over the defaults for that kind of call. */
  static List<FaultSettings> in(Block block, Block own, String name, Protocol protocol) {
    List<FaultSettings> faults = new ArrayList<>();
    for (FaultKind kind : FaultKind.values()) {
      Key<Boolean> on = Keys.FAULTS.of(kind).on;
      if (block.get(on) && on.appliesTo(protocol)) {
        faults.add(
            new FaultSettings(
                kind, block, own.has(on) ? name : "defaults." + protocol.blockName()));
      }
    }
    return faults;
  }

  private static Object identityOf(Key<Boolean> on, Block block, String owner) {
    List<Object> parts =
        new ArrayList<>(Arrays.asList(owner, requireNonNull(block.entry(on)).override()));
    parts.addAll(block.lines(key -> key.equals(on) || on.equals(key.policy())));
    return parts;
  }
}
