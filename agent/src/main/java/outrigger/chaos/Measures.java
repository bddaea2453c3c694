package outrigger.chaos;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.config.experiment.Expectation;
import outrigger.config.experiment.Phase;

/** What was measured in a phase, or in all of them, and whether that was expected. */
final class Measures {
  private final List<Line> samples;
  private final List<Line> upToItsEnd;
  private final List<Visit> visits;

  /** Takes the orders that were in force, and the requests that began meanwhile. */
  Measures(List<Line> lines, int firstOrder, int lastOrder, List<Visit> visits) {
    upToItsEnd =
        lines.stream()
            .filter(line -> line.what.equals(Line.SAMPLE) && line.order <= lastOrder)
            .collect(Collectors.toList());
    samples =
        upToItsEnd.stream().filter(line -> line.order >= firstOrder).collect(Collectors.toList());
    this.visits = visits;
  }

  private double percentile(double percent) {
    double[] sorted = visits.stream().mapToDouble(visit -> visit.millis).sorted().toArray();
    return sorted[(int) Math.ceil(percent / 100 * sorted.length) - 1];
  }

  Check check(String group, Phase.Fault fault) {
    long count =
        (long)
            sum(
                fault.kind.toString(),
                line -> fault.target.equals(fault.isDefault ? line.request : line.destination));
    return new Check(
        count > 0 ? Check.Result.PASSED : Check.Result.FAILED,
        group,
        fault + " fires",
        count > 0
            ? "It fired " + (count == 1 ? "once." : count + " times.")
            : "It never fired. " + whatWasCalled());
  }

  /** Takes null for the exit status of a program that has not ended. */
  Check check(String group, Expectation expectation, @Nullable Integer exitStatus) {
    if (expectation.subject.equals(Expectation.EXIT_STATUS)) {
      return exitStatus == null
          ? result(false, group, expectation, "The program was still running.")
          : compare(group, expectation, exitStatus);
    }
    if (expectation.subject.equals(Expectation.RESPONSES)) {
      return visits.isEmpty()
          ? result(false, group, expectation, "No request was made.")
          : compare(group, expectation, ofVisits(expectation.measure));
    }
    Line last =
        upToItsEnd.stream()
            .filter(line -> line.destination.equals(expectation.destination))
            .reduce((earlier, later) -> later)
            .orElse(null);
    if (last == null) {
      return result(false, group, expectation, "There is no such destination. " + whatWasCalled());
    }
    return expectation.measure.equals(Expectation.BREAKER_STATE)
        ? result(
            expectation.holdsForState(last.detail),
            group,
            expectation,
            "It was " + last.detail + ".")
        : compare(
            group,
            expectation,
            sum(expectation.measure, line -> line.destination.equals(last.destination)));
  }

  /** A line of progress. */
  @Override
  public String toString() {
    String calls =
        (long) sum("Calls", line -> true)
            + " calls, "
            + (long) sum("Failures", line -> true)
            + " failed, "
            + (long) sum("FaultsInjected", line -> true)
            + " faults";
    return visits.isEmpty()
        ? calls
        : calls
            + "; "
            + visits.size()
            + " responses, "
            + (long) ofVisits("errors")
            + " bad, p99 "
            + Math.round(ofVisits("p99"))
            + "ms";
  }

  private double ofVisits(String measure) {
    long good = visits.stream().filter(Visit::isGood).count();
    switch (measure) {
      case "count":
        return visits.size();
      case "errors":
        return (double) visits.size() - good;
      case "success-rate":
        return 100.0 * good / visits.size();
      default:
        return percentile(measure.equals("max") ? 100 : Integer.parseInt(measure.substring(1)));
    }
  }

  private double sum(String name, Predicate<Line> wanted) {
    return samples.stream().filter(wanted).mapToDouble(line -> line.number(name)).sum();
  }

  private String whatWasCalled() {
    String names =
        samples.stream()
            .filter(line -> line.number("Calls") > 0)
            .map(line -> line.destination)
            .distinct()
            .limit(10)
            .collect(Collectors.joining(", "));
    return names.isEmpty() ? "The program made no call." : "The program called " + names + ".";
  }

  private static Check compare(String group, Expectation expectation, double value) {
    return result(
        expectation.holdsFor(value),
        group,
        expectation,
        "It was " + expectation.format(value) + ".");
  }

  private static Check result(boolean holds, String group, Expectation expectation, String detail) {
    return new Check(
        holds ? Check.Result.PASSED : Check.Result.FAILED, group, expectation.toString(), detail);
  }
}
