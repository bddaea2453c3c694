package outrigger.cli;

import java.io.File;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import outrigger.support.Log;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
    name = "outrigger",
    description = "Attaches the Outrigger agent to running JVMs, watches it and steers it.",
    footer = {
      "%nThe first hour:",
      "  outrigger attach 4242                    watch the JVM's calls",
      "  outrigger suggest 4242 > outrigger.conf  draft settings from them",
      "  outrigger attach 4242 outrigger.conf     try them in shadow mode",
      "%nWhen threads are stuck:",
      "  outrigger calls 4242",
      "  outrigger set 4242 'defaults.http.deadline = 5s' --for 8h",
      "  outrigger abort 4242 --older-than 30s",
      "%nTo see how a program breaks:",
      "  outrigger chaos sweep -- java -jar app.jar",
      "%nHere outrigger stands for java -jar outrigger.jar. Each command takes --help."
    })
public final class Main {
  private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

  static {
    COMMANDS.put("ps", Ps.class);
    COMMANDS.put("attach", Attach.class);
    COMMANDS.put("detach", Detach.class);
    COMMANDS.put("status", ShowStatus.class);
    COMMANDS.put("top", Top.class);
    COMMANDS.put("calls", ListCalls.class);
    COMMANDS.put("abort", Abort.class);
    COMMANDS.put("set", SetOverride.class);
    COMMANDS.put("unset", Unset.class);
    COMMANDS.put("breaker", ForceBreaker.class);
    COMMANDS.put("suggest", Suggest.class);
    COMMANDS.put("check", Check.class);
    COMMANDS.put("explain", Explain.class);
    COMMANDS.put("chaos", ChaosCommand.Group.class);
    COMMANDS.put("completion", Completion.class);
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Shows the version.")
  boolean version;

  final File jar;

  private Main(File jar) {
    this.jar = jar;
  }

  /** Called by the launcher, by name. */
  public static void run(String version, File jar, String[] arguments) {
    CommandLine line = new CommandLine(new Main(jar));
    line.getCommandSpec().version("outrigger " + version);
    // Building them all would take longer than most commands do.
    String asked = arguments.length == 0 ? "" : arguments[0];
    boolean all = !COMMANDS.containsKey(asked) || asked.equals("completion");
    for (Map.Entry<String, Class<?>> command : COMMANDS.entrySet()) {
      if (all || command.getKey().equals(asked)) {
        line.addSubcommand(command.getKey(), command.getValue());
      }
    }
    line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(Main::explainUsage)
        .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, command));
    System.exit(line.execute(arguments.length == 0 ? new String[] {"--help"} : arguments));
  }

  private static int explainUsage(ParameterException mistake, String[] arguments) {
    CommandLine command = mistake.getCommandLine();
    say(command, String.valueOf(mistake.getMessage()));
    CommandLine.UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
    command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    return CommandLine.ExitCode.USAGE;
  }

  private static int explain(Exception failure, CommandLine command) {
    Throwable cause = failure;
    while (!(cause instanceof Failure) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    boolean isSentence =
        cause instanceof Failure
            || cause instanceof IllegalArgumentException
            || cause.getClass() == IOException.class;
    say(command, isSentence ? String.valueOf(cause.getMessage()) : cause.toString());
    return CommandLine.ExitCode.SOFTWARE;
  }

  private static void say(CommandLine command, String text) {
    command.getErr().println("outrigger: " + Log.printable(text));
  }
}
