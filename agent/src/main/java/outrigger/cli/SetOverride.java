package outrigger.cli;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.support.Log;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code set}. */
@Command(
    customSynopsis = "outrigger set (PID | --jmx URL) HOCON [--for TIME]",
    description = {
      "Overrides settings, from the next call on.",
      "The HOCON is relative to outrigger. Overrides add up until they end or are unset."
    },
    footer = {
      "%nExamples:",
      "  outrigger set 4242 'defaults.http.deadline = 5s' --for 8h",
      "  outrigger set 4242 'destinations.pay { match = pay.example.com, breaker {} }'",
      "  outrigger set 4242 mode=off"
    })
final class SetOverride extends OnAgent {
  @Option(names = "--for", paramLabel = "TIME", description = "Ends it after that time.")
  @Nullable String lifetime;

  private long nanos;

  SetOverride() {
    super("HOCON");
  }

  @Override
  void check(List<String> arguments) {
    nanos = lifetime == null ? 0 : duration("--for", lifetime, false);
  }

  @Override
  void run(Remote remote, List<String> arguments) {
    if (lifetime == null) {
      remote.agent().configure(arguments.get(0));
    } else {
      remote.agent().configureFor(arguments.get(0), NANOSECONDS.toMillis(nanos));
    }
    print("The overrides are now:");
    for (String line : remote.agent().getOverrides().trim().split("\n", -1)) {
      print("  " + Log.printable(line));
    }
    String mode = remote.agent().getMode();
    if (!mode.equals("enforce")) {
      print(
          Paint.yellow(
              "Nothing is enforced while the mode is "
                  + mode
                  + "; set mode=enforce changes that."));
    }
  }
}
