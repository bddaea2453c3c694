package outrigger.chaos;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.FaultKind;
import outrigger.support.Marks;

/** Compares what a program did under a fault with what it does when all is well. */
final class Detective {
  private static final int FEWEST_TRIES_OF_A_STORM = 3;

  /** A pause that is shorter spares a sick dependency nothing. */
  private static final double SHORTEST_BACKOFF_MILLIS = 15;

  private final Outcome healthy;
  private final long patience;

  Detective(Outcome healthy, long patience) {
    this.healthy = healthy;
    this.patience = patience;
  }

  /** The flaw that a fault of that kind can show in the call that it hits. */
  static @Nullable Flaw flawShownBy(Trial trial) {
    switch (trial.kind) {
      case HANG:
        return Flaw.HANGS;
      case LOSE_REPLY:
        return Flaw.REPEATS_WRITE;
      case CUT:
        return Flaw.ACCEPTS_CUT_BODY;
      default:
        return trial.failsFast() ? Flaw.RETRIES_WITHOUT_BACKOFF : null;
    }
  }

  /** Takes the first line of the fault at one place. */
  @Nullable Finding examine(Flaw flaw, Line hit, Outcome outcome) {
    switch (flaw) {
      case HANGS:
        return hang(hit, outcome);
      case REPEATS_WRITE:
        return repeat(hit, outcome);
      case ACCEPTS_CUT_BODY:
        return cut(hit, outcome);
      default:
        return storm(hit, outcome);
    }
  }

  Finding noRecovery(Line hit, Trial trial, String state) {
    boolean mayHide = trial.failsFast() && trial.kind != FaultKind.SQL_ERROR;
    return new Finding(
        Flaw.DOES_NOT_RECOVER,
        hit,
        "After " + trial.kind + " had ended, " + state + ".",
        "Look for a connection that is not released, a thread that dies or an error that is remembered."
            + (mayHide ? " Settings only keep short faults from it:" : " No setting mends that."),
        mayHide ? "retry {}" : "");
  }

  private @Nullable Finding hang(Line hit, Outcome outcome) {
    boolean stuck =
        !hit.detail.equals(Marks.LIMITED)
            && outcome.allLike(Marks.FREED, hit).isEmpty()
            && outcome.endedAt - hit.time >= patience / 1e6;
    if (!stuck) {
      return null;
    }
    double usual =
        healthy.sum(Line.MILLIS, hit.destination)
            / Math.max(1, healthy.sum(Line.FINISHED, hit.destination));
    return new Finding(
        Flaw.HANGS,
        hit,
        "The call was still waiting after "
            + DurationType.format(patience)
            + ", and has no timeout.",
        "A deadline frees it:",
        "deadline = " + Math.max(2, (long) Math.ceil(usual * 10 / 1000)) + "s");
  }

  private @Nullable Finding repeat(Line hit, Outcome outcome) {
    Line lost =
        outcome.allLike(Marks.WRITE, hit).stream()
            .filter(write -> write.time <= hit.time)
            .reduce((earlier, later) -> later)
            .orElse(null);
    if (lost == null) {
      return null;
    }
    // A repeat may differ in its content, by a new timestamp, or come from another line.
    Predicate<Line> isAlike =
        write ->
            Outcome.placeOf(write).equals(Outcome.placeOf(lost))
                || (write.request.equals(lost.request)
                    && Marks.contentOf(write.detail).equals(Marks.contentOf(lost.detail)));
    long usual = Math.max(1, applied(healthy, hit.destination, isAlike));
    long applied = applied(outcome, hit.destination, isAlike);
    if (applied <= usual) {
      return null;
    }
    String evidence =
        "It reached the dependency "
            + applied
            + " times instead of "
            + usual
            + ", after one reply was lost.";
    return callsOfRequest(outcome, hit) > callsOfRequest(healthy, hit)
            || !healthy.isHttp(hit.destination)
        ? new Finding(
            Flaw.REPEATS_WRITE,
            hit,
            evidence,
            "The program's own code repeats it, which no setting can stop. It needs an idempotency key, or to ask first whether the write was applied.",
            "")
        : new Finding(
            Flaw.REPEATS_WRITE,
            hit,
            evidence,
            "The client library sends it again without telling the program. This stops that:",
            "at-most-once = true");
  }

  private @Nullable Finding cut(Line hit, Outcome outcome) {
    if (outcome.allLike(Marks.SHORT_BODY, hit).isEmpty()
        || extraCalls(hit, outcome) > 0
        || outcome.differsFrom(healthy)) {
      return null;
    }
    return new Finding(
        Flaw.ACCEPTS_CUT_BODY,
        hit,
        "The body ended after 1 byte, the client threw nothing, and the program went on to "
            + outcome.result
            + " with no complaint.",
        "This makes the client throw:",
        "verify-length = true");
  }

  private @Nullable Finding storm(Line hit, Outcome outcome) {
    List<Line> calls = outcome.allLike(Marks.CALL, hit);
    int tries = extraCalls(hit, outcome) + 1;
    // Where several of its usual calls failed, their tries cannot be told apart.
    boolean isOneCall =
        calls.size() - outcome.allLike(hit.what, hit).size()
                >= healthy.allLike(Marks.CALL, hit).size() - 1
            || healthy.allLike(Marks.CALL, hit).size() <= 1;
    if (hit.site.isEmpty()
        || !isOneCall
        || tries < FEWEST_TRIES_OF_A_STORM
        || tries > calls.size()
        || outcome.sum("RejectedByBreaker", hit.destination) > 0) {
      return null;
    }
    double[] connects =
        outcome.all(Marks.CALL, hit.destination).stream()
            .filter(
                call -> call.request.equals("connect") && !call.site.isEmpty()) // not a pool's own
            .mapToDouble(call -> call.time)
            .toArray();
    double[] pauses =
        IntStream.range(calls.size() - tries + 1, calls.size())
            .mapToDouble(i -> pauseBetween(calls.get(i - 1), calls.get(i), connects))
            .sorted()
            .toArray();
    double pause = pauses[pauses.length / 2];
    if (pause >= SHORTEST_BACKOFF_MILLIS) {
      return null;
    }
    return new Finding(
        Flaw.RETRIES_WITHOUT_BACKOFF,
        hit,
        "It was tried " + tries + " times, about " + Math.max(1, Math.round(pause)) + "ms apart.",
        "A breaker keeps the storm from the dependency:",
        "breaker.consecutive-failures = " + Math.min(5, tries - 1));
  }

  /** A try may begin with a new connection, whose time is no pause. Takes those times in order. */
  private static double pauseBetween(Line earlier, Line later, double[] connects) {
    int found = Arrays.binarySearch(connects, earlier.time);
    int next = found < 0 ? -found - 1 : found + 1;
    return (next < connects.length ? Math.min(connects[next], later.time) : later.time)
        - earlier.time;
  }

  private int extraCalls(Line hit, Outcome outcome) {
    return outcome.allLike(Marks.CALL, hit).size()
        - Math.max(1, healthy.allLike(Marks.CALL, hit).size());
  }

  private static long callsOfRequest(Outcome outcome, Line call) {
    return outcome.all(Marks.CALL, call.destination).stream()
        .filter(line -> line.request.equals(call.request))
        .count();
  }

  /** Writes with one idempotency key count once. */
  private static long applied(Outcome outcome, String destination, Predicate<Line> wanted) {
    List<String> keys =
        outcome.all(Marks.WRITE, destination).stream()
            .filter(wanted)
            .map(write -> Marks.keyOf(write.detail))
            .collect(Collectors.toList());
    return Collections.frequency(keys, "")
        + keys.stream().filter(key -> !key.isEmpty()).distinct().count();
  }
}
