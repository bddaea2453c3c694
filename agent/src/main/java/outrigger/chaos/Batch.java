package outrigger.chaos;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.File;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.FaultKind;

/** A program that does its work and exits. It is run again for each trial. */
final class Batch implements Subject {
  private final Sweep sweep;
  private final @Nullable File config;

  Batch(Sweep sweep, @Nullable File config) {
    this.sweep = sweep;
    this.config = config;
  }

  @Override
  public Outcome healthy() throws IOException, InterruptedException {
    double startedAt = Line.now();
    try (Launch launch = start("")) {
      boolean ended = launch.process.waitFor(sweep.startTimeout, NANOSECONDS);
      String output = launch.takeOutput();
      Outcome outcome = outcomeOf(launch, output, startedAt);
      if (!outcome.isGood) {
        Launch.show(output, sweep.progress);
        throw new ChaosFailure(
            ended
                ? "with no fault the program ends with " + outcome.result
                : "the program is still running after "
                    + DurationType.format(sweep.startTimeout)
                    + "; a server needs --load URL, and a long job --start-timeout");
      }
      return outcome;
    }
  }

  @Override
  public Outcome under(Trial trial, Outcome healthy) throws IOException, InterruptedException {
    double startedAt = Line.now();
    double patience = sweep.patience / 1e6;
    double end = startedAt + 3 * healthy.millis + patience;
    try (Launch launch = start(trial.settings())) {
      boolean hasFired = false;
      while (!launch.process.waitFor(5 * Lab.POLL_MILLIS, MILLISECONDS) && Line.now() < end) {
        if (!hasFired
            && launch.lab.lines().stream()
                .anyMatch(line -> line.what.equals(trial.kind.toString()))) {
          hasFired = true;
          end = Line.now() + patience + (trial.kind == FaultKind.HANG ? 0 : healthy.millis);
        }
      }
      return outcomeOf(launch, launch.takeOutput(), startedAt);
    }
  }

  @Override
  public @Nullable String recover(Trial trial, Outcome healthy) {
    return null;
  }

  @Override
  public void close() {}

  private Launch start(String settings) throws IOException {
    Launch launch = new Launch(sweep.program, config, settings);
    launch.process.getOutputStream().close();
    return launch;
  }

  private static Outcome outcomeOf(Launch launch, String output, double startedAt)
      throws IOException, InterruptedException {
    boolean runs = launch.process.isAlive();
    if (!launch.lab.awaitTaken(launch.process::isAlive) && launch.process.exitValue() == 0) {
      throw new ChaosFailure("the command started no JVM that took the agent");
    }
    return new Outcome(
        launch.lab.lines(),
        runs ? "no end" : "exit status " + launch.process.exitValue(),
        !runs && launch.process.exitValue() == 0,
        output,
        startedAt);
  }
}
