package outrigger.cli;

import java.util.List;
import outrigger.config.Settings;
import outrigger.config.Warnings;
import outrigger.support.Log;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code check}. */
@Command(
    description = "Validates a settings file, and warns of settings that work against each other.",
    footer = {
      "%nExamples:",
      "  outrigger check outrigger.conf",
      "  outrigger check outrigger.conf --strict"
    })
final class Check extends OnFile {
  @Option(names = "--strict", description = "Fails on a warning too.")
  boolean strict;

  @Override
  void run() {
    Settings settings = settings();
    List<String> warnings = Warnings.of(settings);
    warnings.forEach(warning -> print(Paint.yellow("warning: ") + Log.printable(warning)));
    if (strict && !warnings.isEmpty()) {
      throw new Failure(file + " has " + count(warnings.size(), "warning"));
    }
    print(
        Log.printable(file.getPath())
            + " is valid: mode "
            + settings.mode()
            + ", "
            + count(settings.named().size(), "named destination")
            + ", "
            + count(warnings.size(), "warning")
            + ".");
  }
}
