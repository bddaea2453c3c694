package outrigger.chaos;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Desk;
import outrigger.support.Launches;

/** A command that is run with the agent in every JVM that it starts. */
public final class Program {
  private static final String OPTIONS = "JAVA_TOOL_OPTIONS";

  private final List<String> command;
  private final File jar;

  public Program(List<String> command, File jar) {
    this.command = command;
    this.jar = jar;
  }

  /**
   * The settings file that the command gives an agent of its own: empty for none, null without one.
   */
  public @Nullable String ownAgentsFile() {
    Pattern flag =
        Pattern.compile(
            "-javaagent:(?:[^=]*[/\\\\])?(?:outrigger[^=/\\\\]*|"
                + Pattern.quote(jar.getName())
                + ")(?:=(.*))?");
    for (String word : command) {
      Matcher found = flag.matcher(word);
      if (found.matches()) {
        return found.group(1) == null ? "" : found.group(1);
      }
    }
    return null;
  }

  /** Its jar, main class or script. The other words may hold secrets. */
  public String name() {
    return Launches.programOf(command);
  }

  /** Takes a negative seed for none. */
  ProcessBuilder builder(Lab lab, @Nullable File config, int seed) {
    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    String options =
        (ownAgentsFile() == null ? "\"-javaagent:" + jar.getAbsolutePath() + "\" " : "")
            + "-Doutrigger.chaos.enabled=true -Doutrigger.mode=enforce"
            + (seed < 0 ? "" : " -Doutrigger.chaos.seed=" + seed);
    environment.merge(OPTIONS, options, (earlier, ours) -> earlier + " " + ours);
    environment.put(Desk.VARIABLE, lab.folder().toString());
    environment.compute(
        "OUTRIGGER_CONFIG", (name, earlier) -> config == null ? null : config.getAbsolutePath());
    return builder;
  }

  @SuppressWarnings("UnusedException") // its message has the whole path and an error number
  Process start(ProcessBuilder builder) {
    try {
      return builder.start();
    } catch (IOException e) {
      throw new ChaosFailure(
          "cannot run "
              + command.get(0)
              + ": "
              + String.valueOf(e.getMessage()).replaceFirst(".*, ", ""));
    }
  }

  /** Gives it a few seconds to end in good order. */
  static void end(Process process) throws InterruptedException {
    process.destroy();
    if (!process.waitFor(5, SECONDS)) {
      process.destroyForcibly().waitFor();
    }
  }
}
