package outrigger.cli;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.support.Columns;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code top}. */
@Command(
    customSynopsis = "outrigger top (PID | --jmx URL) [--every TIME] [--rows N] [--frames N]",
    description = "Shows the busiest destinations live, the troubled ones first. Ctrl-C ends it.",
    footer = {"%nExamples:", "  outrigger top 4242", "  outrigger top 4242 --every 5s --frames 1"})
final class Top extends OnAgent {
  private static final String HOME = "\u001b[H";
  private static final String CLEAR_LINE = "\u001b[K";
  private static final String CLEAR_REST = "\u001b[J";

  @Option(names = "--every", paramLabel = "TIME", description = "Between frames; 1s by default.")
  String every = "1s";

  @Option(names = "--rows", paramLabel = "N", description = "The most destinations; 20 by default.")
  int rows = 20;

  @Option(names = "--frames", paramLabel = "N", description = "Ends after so many.")
  int frames = Integer.MAX_VALUE;

  private final Map<String, Sparkline> history = new HashMap<>();

  @Override
  void check(List<String> arguments) {
    duration("--every", every, false);
    if (rows < 1 || frames < 1) {
      throw misuse("--rows and --frames take a number from 1 up");
    }
  }

  @Override
  void run(Remote remote, List<String> arguments) throws IOException, InterruptedException {
    Snapshot before = new Snapshot(remote.agent().status());
    for (int i = 0; i < frames && !System.out.checkError(); i++) {
      NANOSECONDS.sleep(duration("--every", every, false));
      Snapshot now = new Snapshot(remote.agent().status());
      List<String> lines = frame(before, now);
      print(
          Paint.ON
              ? HOME + String.join(CLEAR_LINE + "\n", lines) + CLEAR_REST
              : String.join(System.lineSeparator(), lines) + System.lineSeparator());
      before = now;
    }
  }

  private List<String> frame(Snapshot before, Snapshot now) {
    history.keySet().retainAll(now.destinations.keySet());
    List<Rates> all = new ArrayList<>();
    double seconds = (now.takenAt - before.takenAt) / 1e9;
    now.destinations.forEach(
        (name, each) -> all.add(new Rates(name, before.destinations.get(name), each, seconds)));
    all.forEach(
        each -> history.computeIfAbsent(each.name, none -> new Sparkline()).add(each.calls));
    all.sort(Comparator.comparing(Rates::isWell).thenComparingDouble(each -> -each.calls));
    List<Rates> shown = all.subList(0, Math.min(rows, all.size()));
    Columns table =
        new Columns(
            "DESTINATION",
            "BREAKER",
            ">CALLS/S",
            ">FAILED/S",
            ">REJECTED/S",
            ">IN FLIGHT",
            ">OLDEST",
            ">P99",
            "CALLS");
    for (Rates each : shown) {
      table.add(
          each.name,
          each.now.text("BreakerState"),
          format(each.calls),
          format(each.failed),
          format(each.rejected),
          each.now.text("InFlight"),
          each.now.millis("OldestCallMillis"),
          each.now.millis("LatencyP99Millis"),
          requireNonNull(history.get(each.name)));
    }
    List<String> lines = now.summary();
    lines.add("");
    lines.addAll(
        Paint.table(table, shown.stream().map(each -> each.now).collect(Collectors.toList())));
    if (all.size() > rows) {
      lines.add("and " + (all.size() - rows) + " more");
    }
    return lines;
  }

  private static String format(double rate) {
    return String.format(Locale.ROOT, rate < 100 ? "%.1f" : "%.0f", rate);
  }

  private static final class Rates {
    private static final double STUCK_MILLIS = 10_000;

    final String name;
    final Snapshot.Attributes now;
    final double calls;
    final double failed;
    final double rejected;

    /** A counter that has been reset gives no negative rate. */
    Rates(
        String name,
        Snapshot.@Nullable Attributes before,
        Snapshot.Attributes now,
        double seconds) {
      this.name = name;
      this.now = now;
      ToDoubleFunction<ToDoubleFunction<Snapshot.Attributes>> rate =
          counter -> {
            double earlier = before == null ? 0 : counter.applyAsDouble(before);
            return Math.max(0, counter.applyAsDouble(now) - earlier) / seconds;
          };
      calls = rate.applyAsDouble(each -> each.number("Calls"));
      failed = rate.applyAsDouble(each -> each.number("Failures"));
      rejected = rate.applyAsDouble(each -> (double) each.rejected());
    }

    boolean isWell() {
      return failed + rejected == 0
          && now.isClosed()
          && now.number("OldestCallMillis") < STUCK_MILLIS;
    }
  }
}
