package outrigger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.concurrent.Callable;
import outrigger.config.schema.DurationType;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What all commands share. */
abstract class Subcommand implements Callable<Integer> {
  @Spec
  @SuppressWarnings("NullAway.Init")
  CommandSpec spec;

  abstract void run() throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    run();
    return CommandLine.ExitCode.OK;
  }

  final ParameterException misuse(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  final long pid(String text) {
    if (!text.matches("[1-9]\\d{0,9}")) {
      throw misuse("a PID is a number, not \"" + text + "\"; ps lists them");
    }
    return Long.parseLong(text);
  }

  final long duration(String option, String text, boolean allowsZero) {
    try {
      return DurationType.read(text, allowsZero);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), option + ": " + e.getMessage(), e);
    }
  }

  final void print(String line) {
    System.out.println(line);
  }

  /** For a settings file or JSON, which are UTF-8 whatever the locale. */
  final void printData(String text) throws IOException {
    System.out.write((text.endsWith("\n") ? text : text + "\n").getBytes(UTF_8));
    System.out.flush();
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
