package outrigger.cli;

import java.util.List;
import picocli.CommandLine.Command;

/** {@code unset}. */
@Command(
    customSynopsis = "outrigger unset (PID | --jmx URL)",
    description = "Drops every override, back to the settings file and the system properties.",
    footer = {"%nExample:", "  outrigger unset 4242"})
final class Unset extends OnAgent {
  @Override
  void run(Remote remote, List<String> arguments) {
    remote.agent().clearOverrides();
    print("Overrides cleared.");
  }
}
