package outrigger.cli;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import outrigger.management.DestinationMXBean;
import picocli.CommandLine.Command;

/** {@code breaker}. */
@Command(
    customSynopsis = "outrigger breaker (PID | --jmx URL) NAME open|close|reset",
    description = {
      "Holds a destination's breaker open or closed, or lets it decide again.",
      "It needs no breaker in the settings, and holds until it is reset."
    },
    footer = {
      "%nExamples:",
      "  outrigger breaker 4242 payments open",
      "  outrigger breaker 4242 https://pay.example.com:443 reset"
    })
final class ForceBreaker extends OnAgent {
  private final Map<String, Consumer<DestinationMXBean>> actions = new HashMap<>();

  ForceBreaker() {
    super("NAME", "open|close|reset");
    actions.put("open", DestinationMXBean::forceOpen);
    actions.put("close", DestinationMXBean::forceClosed);
    actions.put("reset", DestinationMXBean::resetBreaker);
  }

  @Override
  void check(List<String> arguments) {
    actionOf(arguments);
  }

  @Override
  void run(Remote remote, List<String> arguments) throws IOException {
    DestinationMXBean destination = remote.destination(arguments.get(0));
    actionOf(arguments).accept(destination);
    String mode = destination.getMode();
    print(
        "The breaker is "
            + destination.getBreakerState()
            + (mode.equals("enforce")
                ? "."
                : ", but refuses nothing while the mode is " + mode + "."));
  }

  private Consumer<DestinationMXBean> actionOf(List<String> arguments) {
    Consumer<DestinationMXBean> action = actions.get(arguments.get(1).toLowerCase(Locale.ROOT));
    if (action == null) {
      throw misuse("expected open, close or reset, got \"" + arguments.get(1) + "\"");
    }
    return action;
  }
}
