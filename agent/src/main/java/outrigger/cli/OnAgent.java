package outrigger.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command on a running agent, which it reaches by a PID or through JMX. */
abstract class OnAgent extends Subcommand {
  @Option(
      names = "--jmx",
      paramLabel = "URL",
      description = "In place of the PID: a remote JVM, as HOST:PORT or service:jmx:...")
  @Nullable String jmx;

  @Option(
      names = "--jmx-user",
      paramLabel = "NAME",
      description = "Logs in to JMX, with the password in OUTRIGGER_JMX_PASSWORD.")
  @Nullable String jmxUser;

  /** By hand, since which is which depends on {@code --jmx}. */
  @Parameters(hidden = true)
  List<String> words = new ArrayList<>();

  private final List<String> labels;

  /** Takes the names of the words that follow the PID. */
  OnAgent(String... labels) {
    this.labels = Arrays.asList(labels);
  }

  /** Checks what it can before anything is reached. */
  void check(List<String> arguments) {}

  abstract void run(Remote agent, List<String> arguments) throws IOException, InterruptedException;

  @Override
  final void run() throws IOException, InterruptedException {
    List<String> wanted = new ArrayList<>(labels);
    if (jmx == null) {
      wanted.add(0, "PID");
    }
    if (words.size() < wanted.size()) {
      throw misuse("missing " + String.join(" ", wanted.subList(words.size(), wanted.size())));
    }
    if (words.size() > wanted.size()) {
      String hint = labels.contains("HOCON") ? "; put the settings in quotes" : "";
      throw misuse("\"" + words.get(wanted.size()) + "\" is one word too many" + hint);
    }
    List<String> arguments = words.subList(wanted.size() - labels.size(), wanted.size());
    check(arguments);
    try (Remote agent =
        jmx != null ? new JmxRemote(jmx, jmxUser) : LocalRemote.of(new Jvm(pid(words.get(0))))) {
      run(agent, arguments);
    }
  }
}
