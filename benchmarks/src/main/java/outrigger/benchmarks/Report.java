package outrigger.benchmarks;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints tables as they are measured, and at the end how each figure stands against its target. */
final class Report {
  private record Goal(String name, double measured, double spread, double limit) {
    String verdict() {
      if (measured <= limit) {
        return "met";
      }
      return measured - spread <= limit ? "over, by less than the spread" : "MISSED";
    }
  }

  private final PrintStream out;
  private final List<Goal> goals = new ArrayList<>();

  Report(PrintStream out) {
    this.out = out;
  }

  void table(String... headings) {
    out.println();
    row((Object[]) headings);
    out.println("|---" + "|--:".repeat(headings.length - 1) + "|");
  }

  void row(Object... cells) {
    out.println(Stream.of(cells).map(Report::text).collect(Collectors.joining(" | ", "| ", " |")));
  }

  void target(String name, double measured, double limit) {
    target(name, measured, 0, limit);
  }

  void target(String name, double measured, double spread, double limit) {
    goals.add(new Goal(name, measured, spread, limit));
  }

  /** Tells whether all were met. */
  boolean printTargets() {
    if (!goals.isEmpty()) {
      table("Target", "measured", "at most", "");
    }
    for (Goal goal : goals) {
      row(goal.name(), goal.measured(), goal.limit(), goal.verdict());
    }
    return goals.stream().allMatch(goal -> goal.measured() <= goal.limit());
  }

  private static String text(Object cell) {
    if (cell instanceof Double small && Math.abs(small) < 10) {
      return String.format(Locale.ROOT, "%.1f", small);
    }
    return cell instanceof Number number
        ? String.format(Locale.ROOT, "%,.0f", number.doubleValue())
        : cell.toString();
  }
}
