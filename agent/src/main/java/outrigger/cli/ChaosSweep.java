package outrigger.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import outrigger.chaos.Report;
import outrigger.chaos.Sweep;
import outrigger.config.experiment.Load;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code chaos sweep}. */
@Command(
    name = "sweep",
    customSynopsis = "outrigger chaos sweep [OPTIONS] -- COMMAND...",
    description = {
      "Finds a program's dependencies, tries each kind of fault on each, and reports how it breaks.",
      "It runs the program's real calls many times, writes included. With --config it also shows which findings the settings cure."
    },
    footer = {
      "%nExamples:",
      "  outrigger chaos sweep -- java -jar import.jar",
      "  outrigger chaos sweep --load http://localhost:8080/ -- java -jar shop.jar"
    })
final class ChaosSweep extends ChaosCommand {
  private static final int SECONDS_TO_THINK_AGAIN = 5;

  @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "Starts the program.")
  List<String> command = new ArrayList<>();

  @Option(
      names = "--load",
      paramLabel = "URL",
      description = "For a server: a page to GET under each fault. It may be repeated.")
  List<String> load = new ArrayList<>();

  @Option(
      names = "--patience",
      paramLabel = "TIME",
      description = "After how long a call with no timeout counts as hung. Default: 5s.")
  String patience = "5s";

  @Option(
      names = "--start-timeout",
      paramLabel = "TIME",
      description = "How long a healthy run, or a server's start, may take. Default: 60s.")
  String startTimeout = "60s";

  @Override
  Report test() throws IOException, InterruptedException {
    List<URL> urls = new ArrayList<>();
    try {
      load.forEach(url -> urls.add(Load.urlOf(url)));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), "--load: " + e.getMessage(), e);
    }
    Sweep sweep =
        new Sweep(
            program(command),
            urls,
            duration("--patience", patience, false),
            duration("--start-timeout", startTimeout, false),
            this::progress);
    layersOf(config);
    makeFolder();
    print(
        Paint.yellow(
            "The program's real calls, writes included, will be made again for each fault."));
    if (Paint.ON) {
      print(
          "Press Ctrl-C within "
              + SECONDS_TO_THINK_AGAIN
              + " seconds if they reach anything that matters.");
      SECONDS.sleep(SECONDS_TO_THINK_AGAIN);
    }
    return sweep.run(config);
  }
}
