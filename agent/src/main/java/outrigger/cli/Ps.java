package outrigger.cli;

import java.util.Collections;
import java.util.List;
import outrigger.support.Columns;
import picocli.CommandLine.Command;

/** {@code ps}. */
@Command(
    description = "Lists this user's JVMs, and which of them have the agent.",
    footer = {"%nExample:", "  outrigger ps"})
final class Ps extends Subcommand {
  @Override
  void run() {
    List<Jvm> all = Jvm.all();
    Columns table = new Columns(">PID", "AGENT", "PROGRAM");
    for (Jvm jvm : all) {
      table.add(jvm.pid, jvm.mailbox() == null ? "no" : "yes", jvm.program());
    }
    (all.isEmpty() ? Collections.singletonList("This user runs no other JVM.") : table.lines())
        .forEach(this::print);
  }
}
