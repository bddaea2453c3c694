package outrigger.cli;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code abort}. */
@Command(
    customSynopsis = "outrigger abort (PID | --jmx URL) --older-than TIME [--destination NAME]",
    description = {
      "Frees threads that are stuck in calls, with or without a rule.",
      "Each call ends as at a deadline. A write that was sent may have been applied."
    },
    footer = {
      "%nExamples:",
      "  outrigger abort 4242 --older-than 30s",
      "  outrigger abort 4242 --older-than 5s --destination payments"
    })
final class Abort extends OnAgent {
  @Option(
      names = "--older-than",
      required = true,
      paramLabel = "TIME",
      description = "Younger calls are spared.")
  String olderThan = "";

  @Option(names = "--destination", paramLabel = "NAME", description = "As status lists it.")
  @Nullable String destination;

  private long millis;

  @Override
  void check(List<String> arguments) {
    millis = NANOSECONDS.toMillis(duration("--older-than", olderThan, true));
  }

  @Override
  void run(Remote remote, List<String> arguments) throws IOException {
    int aborted =
        destination == null
            ? remote.agent().abortCalls(millis)
            : remote.destination(destination).abortCalls(millis);
    print("Aborted " + count(aborted, "call") + ".");
  }
}
