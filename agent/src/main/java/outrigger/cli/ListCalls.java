package outrigger.cli;

import java.util.List;
import java.util.stream.Stream;
import outrigger.support.Log;
import picocli.CommandLine.Command;

/** {@code calls}. */
@Command(
    customSynopsis = "outrigger calls (PID | --jmx URL)",
    description = "Lists the calls in flight, the oldest first, with their threads and callers.",
    footer = {"%nExample:", "  outrigger calls 4242"})
final class ListCalls extends OnAgent {
  @Override
  void run(Remote remote, List<String> arguments) {
    String[] lines = remote.agent().listCalls();
    print(lines.length == 0 ? "No call is in flight." : Paint.bold(Log.printable(lines[0])));
    Stream.of(lines).skip(1).map(Log::printable).forEach(this::print);
  }
}
