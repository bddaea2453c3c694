package outrigger.chaos;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.config.read.Overrides;
import outrigger.config.schema.FaultKind;
import outrigger.support.Marks;

/** One fault on one dependency. */
final class Trial {
  /** A program may call one dependency from hundreds of places, and each trial takes seconds. */
  static final int MOST_PLACES = 8;

  final String destination;
  final FaultKind kind;

  /** The call that it is aimed at, if it is at one. */
  private final @Nullable Line aim;

  private final String options;

  private Trial(String destination, FaultKind kind, @Nullable Line aim, String options) {
    this.destination = destination;
    this.kind = kind;
    this.aim = aim;
    this.options = options;
  }

  /** Every kind of fault, and those that show a flaw of one call at each place that makes one. */
  static List<Trial> planFor(String destination, Outcome healthy) {
    List<Line> calls = healthy.all(Marks.CALL, destination);
    List<Line> writes = healthy.all(Marks.WRITE, destination);
    List<Trial> plan = new ArrayList<>();
    plan.add(new Trial(destination, FaultKind.DELAY, null, "time = 300ms, first = 1"));
    plan.addAll(aimed(FaultKind.REFUSE, calls, ""));
    plan.add(new Trial(destination, FaultKind.UNKNOWN_HOST, null, ""));
    if (healthy.isHttp(destination)) {
      plan.addAll(aimed(FaultKind.STATUS, calls, "code = 503"));
      plan.add(
          new Trial(
              destination,
              FaultKind.DRIP,
              null,
              "bytes-per-second = 20, first = 1, for = "
                  + (Math.round(healthy.millis) + 1000)
                  + "ms"));
      plan.addAll(
          aimed(FaultKind.CUT, healthy.all(Marks.BODY, destination), "after = " + Marks.CUT_AFTER));
    } else {
      plan.addAll(
          aimed(
              FaultKind.SQL_ERROR,
              calls.stream()
                  .filter(call -> !call.request.equals("connect"))
                  .collect(Collectors.toList()),
              "state = \"40001\""));
    }
    plan.addAll(aimed(FaultKind.LOSE_REPLY, writes, "writes-only = true, first = 1"));
    if (writes.isEmpty()) {
      plan.add(new Trial(destination, FaultKind.LOSE_REPLY, null, "first = 1"));
    }
    plan.addAll(aimed(FaultKind.HANG, healthy.all(Marks.SEND, destination), "first = 1"));
    return plan;
  }

  static long placesIn(List<Line> calls) {
    return calls.stream().map(Outcome::placeOf).distinct().count();
  }

  /** Whether it has hit the call that it is aimed at, or any if it is aimed at none. */
  boolean hasHit(Collection<String> places) {
    return aim == null ? !places.isEmpty() : places.contains(Outcome.placeOf(aim));
  }

  String settings() {
    return settingsWith(options);
  }

  /**
   * For every call, and so as to show a leak. Clients that resend after a 503 would sleep first.
   */
  String settingsForAll() {
    if (kind == FaultKind.STATUS) {
      return settingsWith("code = 502, body = unavailable, connects = true");
    }
    return settingsWith(options.replaceFirst("(, )?skip = \\d+", ""));
  }

  /** Whether it makes calls fail at once, as they do while a dependency is down. */
  boolean failsFast() {
    return kind == FaultKind.REFUSE
        || kind == FaultKind.UNKNOWN_HOST
        || kind == FaultKind.STATUS
        || kind == FaultKind.SQL_ERROR;
  }

  @Override
  public String toString() {
    return kind
        + (aim == null
            ? ""
            : " on " + aim.request + aim.site.replaceFirst(".*\\((.+)\\)", " at $1"));
  }

  private String settingsWith(String chosen) {
    return "destinations."
        + Overrides.quoted(destination)
        + ".faults."
        + kind
        + " { "
        + chosen
        + " }";
  }

  /** At the last call from each place, so that a program which then gives up hides no repeat. */
  private static List<Trial> aimed(FaultKind kind, List<Line> calls, String options) {
    Map<String, Trial> byPlace = new LinkedHashMap<>();
    Map<@Nullable Path, Integer> callsOfJvm = new HashMap<>();
    for (Line call : calls) {
      String skip = "skip = " + (callsOfJvm.merge(call.source, 1, Integer::sum) - 1);
      byPlace.put(
          Outcome.placeOf(call),
          new Trial(
              call.destination, kind, call, options.isEmpty() ? skip : options + ", " + skip));
    }
    // The last places, since the first are most often a framework's start-up.
    return byPlace.values().stream()
        .skip(Math.max(0, byPlace.size() - MOST_PLACES))
        .collect(Collectors.toList());
  }
}
