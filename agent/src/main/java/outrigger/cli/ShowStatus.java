package outrigger.cli;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import outrigger.support.Columns;
import outrigger.support.Log;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code status}. */
@Command(
    customSynopsis = "outrigger status (PID | --jmx URL) [--json]",
    description = "Shows each destination's counters, the overrides, alerts and latest events.",
    footer = {
      "%nExamples:",
      "  outrigger status 4242",
      "  outrigger status --jmx shop-1:9010 --json"
    })
final class ShowStatus extends OnAgent {
  private static final int EVENTS_SHOWN = 5;

  @Option(names = "--json", description = "Prints every attribute of every MBean.")
  boolean json;

  @Override
  void run(Remote remote, List<String> arguments) throws IOException {
    String status = remote.agent().status();
    if (json) {
      printData(status);
      return;
    }
    Snapshot snapshot = new Snapshot(status);
    List<String> lines = snapshot.summary();
    lines.add("");
    lines.addAll(table(snapshot.destinations));
    String overrides = snapshot.agent.text("Overrides");
    if (!overrides.isEmpty()) {
      section("Overrides", Arrays.asList(overrides.trim().split("\n", -1)), lines);
    }
    List<String> events = snapshot.agent.texts("RecentEvents");
    if (!events.isEmpty()) {
      int first = Math.max(0, events.size() - EVENTS_SHOWN);
      section("Latest events", events.subList(first, events.size()), lines);
    }
    print(String.join(System.lineSeparator(), lines));
  }

  private static List<String> table(Map<String, Snapshot.Attributes> destinations) {
    if (destinations.isEmpty()) {
      return Collections.singletonList("No call has been made yet.");
    }
    boolean anyShadow =
        destinations.values().stream().anyMatch(each -> each.text("Mode").equals("shadow"));
    Columns table =
        new Columns(
            "DESTINATION",
            "BREAKER",
            ">CALLS",
            ">FAILED",
            ">TIMEOUTS",
            ">REJECTED",
            ">RETRIES",
            ">IN FLIGHT",
            ">P50",
            ">P99",
            ">DEADLINE",
            anyShadow ? "IN SHADOW" : "");
    destinations.forEach(
        (name, each) ->
            table.add(
                name,
                each.text("BreakerState"),
                each.text("Calls"),
                each.text("Failures"),
                each.text("Timeouts"),
                each.rejected(),
                each.text("Retries"),
                each.text("InFlight"),
                each.millis("LatencyP50Millis"),
                each.millis("LatencyP99Millis"),
                each.millis("DeadlineMillis"),
                remark(each)));
    return Paint.table(table, destinations.values());
  }

  private static String remark(Snapshot.Attributes each) {
    if (each.text("Mode").equals("shadow")) {
      return each.text("WouldHaveTimedOut")
          + " late, "
          + each.text("WouldHaveRejected")
          + " rejected";
    }
    return each.text("Mode").equals("off") ? "(off)" : "";
  }

  private static void section(String title, List<String> texts, List<String> lines) {
    lines.add("");
    lines.add(Paint.bold(title));
    texts.forEach(text -> lines.add("  " + Log.printable(text)));
  }
}
