package outrigger.cli;

import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code completion}. */
@Command(
    description = "Prints a script that completes the command outrigger in bash and zsh.",
    footer = {
      "%nExample:",
      "  outrigger() { java -jar /opt/outrigger.jar \"$@\"; }",
      "  source <(outrigger completion)"
    })
final class Completion extends Subcommand {
  @Override
  void run() throws IOException {
    printData(AutoComplete.bash("outrigger", spec.root().commandLine()));
  }
}
