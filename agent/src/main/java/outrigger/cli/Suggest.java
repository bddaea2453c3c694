package outrigger.cli;

import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code suggest}. */
@Command(
    customSynopsis = "outrigger suggest (PID | --jmx URL)",
    description = {
      "Drafts a settings file, in shadow mode, from the traffic so far.",
      "It also names the call sites that have no timeout of their own."
    },
    footer = {"%nExample:", "  outrigger suggest 4242 > outrigger.conf"})
final class Suggest extends OnAgent {
  @Override
  void run(Remote remote, List<String> arguments) throws IOException {
    printData(remote.agent().suggest());
  }
}
