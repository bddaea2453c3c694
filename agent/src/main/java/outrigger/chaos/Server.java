package outrigger.chaos;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.FaultKind;
import outrigger.support.Marks;

/** A program that answers requests. It is started again only after a trial has broken it. */
final class Server implements Subject {
  /** For what a program still does after it has answered, and for its journal. */
  private static final long SETTLE_MILLIS = 300;

  /** Enough failures to use up a pool that loses a connection with each. */
  private static final int ROUNDS_OF_A_BURST = 60;

  private static final long LONGEST_BURST = SECONDS.toNanos(2);

  private final Sweep sweep;
  private final @Nullable File config;
  private @Nullable Launch launch;

  Server(Sweep sweep, @Nullable File config) {
    this.sweep = sweep;
    this.config = config;
  }

  @Override
  public Outcome healthy() throws IOException, InterruptedException {
    Outcome outcome = round("", sweep.patience);
    if (!outcome.isGood) {
      throw new ChaosFailure("with no fault the program gives " + outcome.result);
    }
    return outcome;
  }

  @Override
  public Outcome under(Trial trial, Outcome healthy) throws IOException, InterruptedException {
    return round(trial.settings(), sweep.patience + (long) (healthy.millis * 1e6));
  }

  @Override
  public @Nullable String recover(Trial trial, Outcome healthy)
      throws IOException, InterruptedException {
    Launch running = requireNonNull(launch);
    if (trial.failsFast() || trial.kind == FaultKind.CUT) {
      give(running, trial.settingsForAll());
      long end = System.nanoTime() + LONGEST_BURST;
      for (int i = 0; i < ROUNDS_OF_A_BURST && end - System.nanoTime() > 0; i++) {
        visitAll(LONGEST_BURST);
      }
    }
    give(running, "");
    for (URL url : sweep.urls) {
      Visit last = Visit.untilGood(url, 2 * sweep.patience, running.process::isAlive);
      if (!last.isGood()) {
        String state =
            running.process.isAlive()
                ? Visit.nameOf(url)
                    + " still gave "
                    + last
                    + " "
                    + DurationType.format(2 * sweep.patience)
                    + " later"
                : "the program had exited with status " + running.process.exitValue();
        close();
        return state;
      }
    }
    return null;
  }

  @Override
  public void close() throws IOException {
    if (launch != null) {
      launch.close();
    }
    launch = null;
  }

  private Outcome round(String settings, long timeout) throws IOException, InterruptedException {
    Launch running = launch != null ? launch : start();
    give(running, settings);
    running.takeOutput();
    double startedAt = Line.now();
    List<Visit> visits = visitAll(timeout);
    sweep.report.visits.addAll(visits);
    Thread.sleep(SETTLE_MILLIS);
    while (isHeldUp(linesOfOrder(running))) {
      Thread.sleep(Lab.POLL_MILLIS); // it may have answered, and left the call to another thread
    }
    return new Outcome(
        linesOfOrder(running),
        visits.stream().map(Visit::toString).collect(Collectors.joining(", ")),
        visits.stream().allMatch(Visit::isGood),
        running.takeOutput()
            + visits.stream().map(visit -> "\n" + visit.text).collect(Collectors.joining()),
        startedAt);
  }

  private static List<Line> linesOfOrder(Launch running) throws IOException {
    return running.lab.lines().stream()
        .filter(line -> line.order == running.lab.order())
        .collect(Collectors.toList());
  }

  /** Whether a hang with no timeout has yet to show if anything ends it. */
  private boolean isHeldUp(List<Line> lines) {
    return lines.stream().noneMatch(line -> line.what.equals(Marks.FREED))
        && lines.stream()
            .anyMatch(
                line ->
                    line.what.equals(FaultKind.HANG.toString())
                        && line.detail.isEmpty()
                        && Line.now() - line.time < sweep.patience / 1e6);
  }

  private Launch start() throws IOException, InterruptedException {
    for (URL url : sweep.urls) {
      if (Visit.to(url, Line.now(), SECONDS.toNanos(1), false).status != Visit.NO_ANSWER) {
        throw new ChaosFailure(
            "something answers " + Visit.nameOf(url) + " before the program has started");
      }
    }
    Launch started = new Launch(sweep.program, config, "");
    launch = started;
    try {
      for (URL url : sweep.urls) {
        Visit.awaitStart(url, sweep.startTimeout, started.process::isAlive);
      }
    } catch (ChaosFailure e) {
      Launch.show(started.takeOutput(), sweep.progress);
      throw e;
    }
    visitAll(sweep.patience); // what only the first requests do is no part of a healthy one
    return started;
  }

  private List<Visit> visitAll(long timeout) {
    return sweep.urls.stream()
        .map(url -> Visit.to(url, Line.now(), timeout, true))
        .collect(Collectors.toList());
  }

  private static void give(Launch running, String settings)
      throws IOException, InterruptedException {
    running.lab.give(settings, HOURS.toNanos(1), true, running.process::isAlive);
  }
}
