package outrigger.chaos;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.config.experiment.Expectation;
import outrigger.config.experiment.Experiment;
import outrigger.config.experiment.Load;
import outrigger.config.experiment.Phase;
import outrigger.config.schema.DurationType;

/** Takes a program through the phases of an experiment. */
public final class Run {
  private static final long PROGRESS_EVERY_MILLIS = 2000;

  /** A JVM that is running already, with chaos enabled. */
  public interface Target {
    /** Where this process finds that one's temporary folder. */
    Path temporaryFolder();

    /** Has its agent take orders from that folder in there. */
    void join(Path folder);

    boolean isAlive();
  }

  private final Experiment experiment;
  private final Consumer<String> progress;
  private final Report report;

  /** The order of each phase that has begun. */
  private final List<Integer> orders = new ArrayList<>();

  private @Nullable Visitors visitors;

  public Run(Experiment experiment, Consumer<String> progress) {
    this.experiment = experiment;
    this.progress = progress;
    report = new Report("run", experiment.name);
  }

  public Report on(Target jvm) throws IOException, InterruptedException {
    try (Lab lab = new Lab(jvm.temporaryFolder(), "", 0, false)) {
      jvm.join(lab.folder());
      runPhases(lab, false, jvm::isAlive);
      finish(lab, jvm::isAlive);
      if (!jvm.isAlive()) {
        failForEnding("It or its agent has ended.");
      }
      return judge(lab, null);
    }
  }

  /** Without a load to wait for, the first phase holds from the program's first call on. */
  public Report on(Program program, @Nullable File config)
      throws IOException, InterruptedException {
    Phase first = experiment.phases.get(0);
    boolean atOnce = experiment.load == null;
    try (Lab lab =
        new Lab(
            Lab.usualParent(), atOnce ? first.settings() : "", first.length + Phase.SLACK, false)) {
      Process process = program.start(program.builder(lab, config, experiment.seed).inheritIO());
      lab.own(process);
      try {
        if (!lab.awaitTaken(process::isAlive)) {
          throw new ChaosFailure(
              program.name()
                  + " ended with status "
                  + process.exitValue()
                  + " before a JVM with the agent had started");
        }
        runPhases(lab, atOnce, process::isAlive);
        // Before the faults go, since a program that hung would then end well.
        Integer status = process.isAlive() ? null : process.exitValue();
        finish(lab, process::isAlive);
        boolean mayEnd =
            experiment.load == null
                || experiment.expectations.stream()
                    .anyMatch(each -> each.subject.equals(Expectation.EXIT_STATUS));
        if (status != null && !mayEnd) {
          failForEnding("It ended under the load, with status " + status + ".");
        }
        return judge(lab, status);
      } finally {
        Program.end(process);
      }
    }
  }

  private void failForEnding(String detail) {
    report.checks.add(
        new Check(Check.Result.FAILED, experiment.name, "the program keeps running", detail));
  }

  private void runPhases(Lab lab, boolean firstHasBegun, BooleanSupplier alive)
      throws IOException, InterruptedException {
    Load load = experiment.load;
    if (load != null) {
      progress.accept("Waiting for " + Visit.nameOf(load.url));
      Visit.awaitStart(load.url, load.startTimeout, alive);
    }
    for (Phase phase : experiment.phases) {
      boolean hasBegun = firstHasBegun && orders.isEmpty();
      if (!hasBegun && !alive.getAsBoolean()) {
        break;
      }
      if (!hasBegun) {
        lab.give(phase.settings(), phase.length + Phase.SLACK, false, alive);
      }
      orders.add(lab.order());
      runPhase(phase, lab, alive);
    }
  }

  private void finish(Lab lab, BooleanSupplier alive) throws IOException, InterruptedException {
    lab.give("", 0, false, alive);
    if (visitors != null) {
      visitors.stop();
      report.visits.addAll(visitors.finished());
    }
  }

  private void runPhase(Phase phase, Lab lab, BooleanSupplier alive)
      throws IOException, InterruptedException {
    double from = report.spans.isEmpty() ? Line.now() : report.endedAt();
    if (visitors == null && experiment.load != null) {
      visitors = new Visitors(experiment.load);
    }
    String faults = phase.faults.stream().map(Object::toString).collect(Collectors.joining(", "));
    progress.accept(
        "Phase "
            + orders.size()
            + " of "
            + experiment.phases.size()
            + ", "
            + phase.name
            + ": "
            + DurationType.format(phase.length)
            + (faults.isEmpty() ? " with no fault" : " of " + faults));
    double end = Line.now() + phase.length / 1e6;
    double nextProgress = from + PROGRESS_EVERY_MILLIS;
    while (Line.now() < end && alive.getAsBoolean()) {
      Thread.sleep(Lab.POLL_MILLIS);
      if (Line.now() >= nextProgress) {
        List<Visit> visits =
            visitors == null ? Collections.emptyList() : between(visitors.finished(), from, end);
        progress.accept(
            "  "
                + Math.round((Line.now() - from) / 1000)
                + "s: "
                + new Measures(lab.lines(), lab.order(), lab.order(), visits));
        nextProgress += Math.max(PROGRESS_EVERY_MILLIS, phase.length / 1e6 / 30);
      }
    }
    report.spans.add(new Span(phase.name, !phase.faults.isEmpty(), from));
  }

  private Report judge(Lab lab, @Nullable Integer exitStatus) throws IOException {
    List<Line> lines = lab.lines();
    for (int i = 0; i < experiment.phases.size(); i++) {
      Phase phase = experiment.phases.get(i);
      if (i >= orders.size()) {
        report.checks.add(
            new Check(Check.Result.FAILED, phase.name, "the phase runs", "The program had ended."));
        continue;
      }
      Span span = report.spans.get(i);
      Measures measures =
          new Measures(
              lines, orders.get(i), orders.get(i), between(report.visits, span.from, span.to));
      phase.faults.forEach(fault -> report.checks.add(measures.check(phase.name, fault)));
      phase.expectations.forEach(each -> report.checks.add(measures.check(phase.name, each, null)));
    }
    int first = orders.isEmpty() ? lab.order() : orders.get(0);
    Measures whole = new Measures(lines, first, lab.order(), report.visits);
    experiment.expectations.forEach(
        each -> report.checks.add(whole.check(experiment.name, each, exitStatus)));
    report.addSamples(
        lines.stream().filter(line -> line.order >= first).collect(Collectors.toList()));
    return report;
  }

  private static List<Visit> between(List<Visit> visits, double from, double to) {
    return visits.stream()
        .filter(visit -> visit.startedAt >= from && visit.startedAt < to)
        .collect(Collectors.toList());
  }
}
