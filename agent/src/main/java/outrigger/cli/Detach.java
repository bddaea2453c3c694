package outrigger.cli;

import java.util.List;
import picocli.CommandLine.Command;

/** {@code detach}. */
@Command(
    customSynopsis = "outrigger detach (PID | --jmx URL)",
    description = {
      "Removes the agent, and gives every class its own code back.",
      "Calls under way get 5 s to finish. Transactions that the agent broke are cut."
    },
    footer = {"%nExample:", "  outrigger detach 4242"})
final class Detach extends OnAgent {
  @Override
  void run(Remote remote, List<String> arguments) throws InterruptedException {
    int left = remote.agent().detach();
    remote.awaitGone();
    print(left == 0 ? "Detached." : "Detached, with " + count(left, "call") + " still in flight.");
  }
}
