package outrigger.chaos;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.support.Marks;

/** Finds out how a program breaks, knowing nothing of it. Durations are in nanoseconds. */
public final class Sweep {
  final Program program;

  /** Empty for a batch program. */
  final List<URL> urls;

  /** How long a call may wait before it counts as hung. */
  final long patience;

  final long startTimeout;
  final Consumer<String> progress;
  final Report report;

  public Sweep(
      Program program,
      List<URL> urls,
      long patience,
      long startTimeout,
      Consumer<String> progress) {
    this.program = program;
    this.urls = urls;
    this.patience = patience;
    this.startTimeout = startTimeout;
    this.progress = progress;
    report = new Report("sweep", program.name());
  }

  /** With settings it sweeps twice, to show which findings they cure. */
  public Report run(@Nullable File config) throws IOException, InterruptedException {
    report.config = config;
    Pass bare = new Pass(null);
    Pass last = config == null ? bare : new Pass(config);
    last.findings
        .values()
        .forEach(finding -> report.checks.add(new Check(Check.Result.FAILED, finding)));
    Set<String> remaining =
        last.findings.values().stream().map(Finding::identity).collect(Collectors.toSet());
    for (Finding finding : bare.findings.values()) {
      if (!remaining.contains(finding.identity())) {
        // One that the second sweep never reached has not been shown to be cured.
        boolean cured = last.examined.contains(finding.identity());
        report.checks.add(new Check(cured ? Check.Result.CURED : Check.Result.FAILED, finding));
      }
    }
    report.checks.addAll(last.trials);
    return report;
  }

  /** All trials under one set of settings. */
  private final class Pass {
    final Map<String, Finding> findings = new LinkedHashMap<>();
    final Set<String> examined = new HashSet<>();
    final Set<String> reached = new HashSet<>();
    final List<Check> trials = new ArrayList<>();

    Pass(@Nullable File config) throws IOException, InterruptedException {
      progress.accept(
          "A healthy run"
              + (config != null
                  ? " with " + config
                  : report.config != null ? " without the settings" : ""));
      try (Subject subject =
          urls.isEmpty() ? new Batch(Sweep.this, config) : new Server(Sweep.this, config)) {
        double from = Line.now();
        Outcome healthy = subject.healthy();
        record("healthy", false, from, healthy);
        List<Trial> plan = plan(healthy);
        for (int i = 0; i < plan.size(); i++) {
          Trial trial = plan.get(i);
          String seen = attempt(trial, subject, healthy);
          progress.accept(
              "  "
                  + (i + 1)
                  + "/"
                  + plan.size()
                  + " "
                  + trial.destination
                  + ": "
                  + trial
                  + ": "
                  + seen);
        }
        plan.stream()
            .map(trial -> trial.destination)
            .distinct()
            .filter(name -> !reached.contains(name))
            .forEach(
                name ->
                    trials.add(
                        new Check(
                            Check.Result.FAILED,
                            name,
                            "any fault fires",
                            "None did. Its name may change from run to run, or its mode may not be enforce.")));
      }
    }

    private List<Trial> plan(Outcome healthy) {
      List<Trial> plan = new ArrayList<>();
      for (String destination :
          healthy.lines.stream()
              .filter(line -> line.what.equals(Marks.CALL))
              .map(line -> line.destination)
              .distinct()
              .collect(Collectors.toList())) {
        List<Line> calls = healthy.all(Marks.CALL, destination);
        progress.accept(
            "  " + destination + ": " + calls.size() + (calls.size() == 1 ? " call" : " calls"));
        plan.addAll(Trial.planFor(destination, healthy));
        if (Trial.placesIn(calls) > Trial.MOST_PLACES) {
          trials.add(
              new Check(
                  Check.Result.SKIPPED,
                  destination,
                  "the first "
                      + (Trial.placesIn(calls) - Trial.MOST_PLACES)
                      + " places that call it",
                  "Faults are aimed at the last " + Trial.MOST_PLACES + "."));
        }
      }
      if (plan.isEmpty()) {
        throw new ChaosFailure(
            "the program made no HTTP or JDBC call that the agent can see, so there is nothing to try");
      }
      return plan;
    }

    /** Gives what it has shown, in a few words. */
    private String attempt(Trial trial, Subject subject, Outcome healthy)
        throws IOException, InterruptedException {
      double from = Line.now();
      Outcome outcome = subject.under(trial, healthy);
      String damage = subject.recover(trial, healthy);
      record(trial.kind.toString(), true, from, outcome);
      Map<String, Line> hits = new LinkedHashMap<>();
      outcome
          .all(trial.kind.toString(), trial.destination)
          .forEach(hit -> hits.putIfAbsent(Outcome.placeOf(hit), hit));
      List<Finding> found =
          examine(trial, hits.values(), outcome, new Detective(healthy, patience), damage);
      found.forEach(
          finding -> findings.putIfAbsent(finding.destination + finding.identity(), finding));
      if (!found.isEmpty()) {
        return found.stream()
            .map(finding -> finding.flaw.title.toUpperCase(Locale.ROOT))
            .distinct()
            .collect(Collectors.joining(", "));
      }
      boolean fired = trial.hasHit(hits.keySet());
      trials.add(
          new Check(
              fired ? Check.Result.PASSED : Check.Result.SKIPPED,
              trial.destination,
              trial.toString(),
              fired
                  ? "The program came to " + outcome.result + "."
                  : "The fault did not meet that call."));
      return fired ? outcome.result : "never fired";
    }

    private List<Finding> examine(
        Trial trial,
        Collection<Line> hits,
        Outcome outcome,
        Detective detective,
        @Nullable String damage) {
      List<Finding> found = new ArrayList<>();
      Flaw flaw = Detective.flawShownBy(trial);
      for (Line hit : hits) {
        reached.add(hit.destination);
        examined.add(Finding.identityOf(Flaw.DOES_NOT_RECOVER, hit.request, hit.site));
        Finding finding = flaw == null ? null : detective.examine(flaw, hit, outcome);
        if (flaw != null) {
          examined.add(Finding.identityOf(flaw, hit.request, hit.site));
        }
        if (finding != null) {
          found.add(finding);
        }
      }
      if (damage != null) {
        Line hit =
            hits.stream()
                .findFirst()
                .orElse(new Line(0, "", trial.destination, "any call", "", ""));
        found.add(detective.noRecovery(hit, trial, damage));
      }
      return found;
    }

    private void record(String name, boolean hasFaults, double from, Outcome outcome) {
      report.spans.add(new Span(name, hasFaults, from));
      report.addSamples(outcome.lines);
    }
  }
}
