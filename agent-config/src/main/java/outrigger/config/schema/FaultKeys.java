package outrigger.config.schema;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.EnumMap;
import java.util.Map;

/** The keys of a {@code faults} block. */
public final class FaultKeys {
  private static final int BILLION = 1_000_000_000;

  public final Key<Boolean> on =
      Keys.policy(
          "faults",
          SwitchType.INSTANCE,
          false,
          "Injects faults beneath the policies. Chaos must be enabled.");
  private final Map<FaultKind, Common> common = declareKinds();
  public final Key<Long> delayTime =
      declare(
          FaultKind.DELAY,
          "time",
          DurationType.POSITIVE_OR_OFF,
          0L,
          "The time that is added. Required in a delay block.");
  public final Key<Long> delayJitter =
      declare(
          FaultKind.DELAY,
          "jitter",
          DurationType.ZERO_OR_MORE,
          0L,
          "Each delay is longer or shorter by a random time up to this.");
  public final ResponseKeys response = new ResponseKeys("faults.status", "code", 503);
  public final Key<Boolean> connects =
      declare(
          FaultKind.STATUS,
          "connects",
          new FlagType(),
          false,
          "Has Apache's classic clients 4 and 5 hold a real connection for it, so that a leak shows.");
  public final Key<Boolean> writesOnly =
      declare(
          FaultKind.LOSE_REPLY,
          "writes-only",
          new FlagType(),
          false,
          "Spares all but a POST, a PATCH, and SQL that commits a write.");
  public final Key<Integer> bytesPerSecond =
      declare(
          FaultKind.DRIP,
          "bytes-per-second",
          new CountType(1, BILLION).orOff(),
          0,
          "The speed of the body. Required in a drip block.");
  public final Key<Long> cutAfter =
      declare(
          FaultKind.CUT,
          "after",
          new SizeType(),
          0L,
          "How much of the body arrives. One that is no longer is spared.");
  public final Key<String> sqlState =
      declare(FaultKind.SQL_ERROR, "state", TextType.SQL_STATE, "HY000", "The error's SQLSTATE.");
  public final Key<Integer> sqlCode =
      declare(
          FaultKind.SQL_ERROR,
          "code",
          new CountType(-BILLION, BILLION),
          0,
          "The error's vendor code.");

  FaultKeys() {}

  public Common of(FaultKind kind) {
    return requireNonNull(common.get(kind));
  }

  private static Map<FaultKind, Common> declareKinds() {
    Map<FaultKind, Common> all = new EnumMap<>(FaultKind.class);
    for (FaultKind kind : FaultKind.values()) {
      all.put(kind, new Common(kind));
    }
    return all;
  }

  private static <T> Key<T> declare(
      FaultKind kind, String name, ValueType<T> type, T value, String description) {
    return Keys.declare(
        "faults." + kind + (name.isEmpty() ? "" : "." + name),
        Key.Scope.POLICY,
        kind.onlyFor,
        type,
        value,
        description);
  }

  /** Those that every kind has. */
  public static final class Common {
    public final Key<Boolean> on;
    public final Key<Double> rate;
    public final Key<Integer> skip;
    public final Key<Integer> first;
    public final Key<Long> lifetime;

    Common(FaultKind kind) {
      on = declare(kind, "", SwitchType.INSTANCE, false, kind.description);
      rate =
          declare(
              kind,
              "rate",
              DecimalType.percent(0, 100),
              100.0,
              "The share of the attempts that it hits.");
      skip =
          declare(kind, "skip", new CountType(0, BILLION), 0, "How many attempts it spares first.");
      first =
          declare(
              kind,
              "first",
              new CountType(1, BILLION).orOff(),
              0,
              "How many attempts it hits at most.");
      lifetime =
          declare(
              kind,
              "for",
              DurationType.POSITIVE,
              MINUTES.toNanos(10),
              "The time after which it ends.");
    }
  }
}
