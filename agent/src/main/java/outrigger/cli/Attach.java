package outrigger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;
import outrigger.management.AgentMXBean;
import outrigger.support.Causes;
import outrigger.support.Log;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code attach}. */
@Command(
    description = {
      "Adds the agent to a running JVM, or gives it another settings file.",
      "With no file it only watches. Adding the agent needs a JDK."
    },
    footer = {"%nExamples:", "  outrigger attach 4242", "  outrigger attach 4242 outrigger.conf"})
final class Attach extends Subcommand {
  /** The JVM cuts off a longer argument. */
  private static final int LONGEST_ARGUMENT = 1023;

  private static final long OPENING = SECONDS.toNanos(5);

  @Parameters(index = "0", paramLabel = "PID", description = "As ps lists it.")
  String pid = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "The settings.")
  @Nullable File file;

  @Option(
      names = "--chaos",
      description = "Allows faults to be injected, until the agent is detached.")
  boolean chaos;

  @Override
  void run() throws IOException, InterruptedException {
    Jvm jvm = new Jvm(pid(pid));
    jvm.requireOwnJvm();
    String settings = file == null ? "" : visible(file, jvm);
    LocalRemote remote = LocalRemote.await(jvm, 0);
    boolean hadAgent = remote != null;
    if (remote == null) {
      remote = load(jvm, chaos ? "" : settings); // a file with faults is invalid until then
    }
    if (chaos) {
      remote.owner().enableChaos();
    }
    AgentMXBean agent = remote.agent();
    if (file != null && (hadAgent || !agent.getConfigFile().equals(settings))) {
      remote.owner().useFile(settings);
    }
    String error = agent.getConfigError();
    if (!error.isEmpty() && !hadAgent) {
      throw new Failure("attached, but only watching until the file is mended: " + error);
    }
    String inUse = agent.getConfigFile();
    print(
        (hadAgent ? "The agent was already in " : "Attached to ")
            + jvm.pid
            + (inUse.isEmpty()
                ? ", with no settings file."
                : "; mode " + agent.getMode() + ", settings from " + Log.printable(inUse) + ".")
            + (chaos ? " Chaos is enabled." : ""));
  }

  /**
   * Between some releases an attach that works is reported as failed, so the agent must confirm.
   */
  private LocalRemote load(Jvm jvm, String settings) throws InterruptedException {
    String jar = visible(((Main) spec.root().userObject()).jar, jvm);
    String argument = jar + "\n" + settings;
    if (jar.contains("=") || (jar + "=" + argument).getBytes(UTF_8).length > LONGEST_ARGUMENT) {
      throw new Failure(
          "a JVM cannot be handed these paths: they are too long, or the jar's has an =");
    }
    if (!ByteBuddyAgent.AttachmentProvider.DEFAULT.attempt().isAvailable()) {
      throw new Failure("attach needs a JDK, and this Java is only a runtime");
    }
    jvm.requireSafeToSignal();
    String why = "see its standard error";
    try {
      ByteBuddyAgent.attach(new File(jar), String.valueOf(jvm.pid), argument);
    } catch (IllegalStateException e) {
      List<Throwable> causes = Causes.of(e);
      why = String.valueOf(causes.get(causes.size() - 1).getMessage());
    }
    LocalRemote remote = LocalRemote.await(jvm, OPENING);
    if (remote == null) {
      throw new Failure("the agent did not start in the JVM " + jvm.pid + ": " + why);
    }
    return remote;
  }

  private static String visible(File file, Jvm jvm) {
    String path = file.getAbsolutePath();
    if (!Files.exists(jvm.fileAt(path))) {
      throw new Failure(
          file.exists()
              ? "the JVM " + jvm.pid + " has a file system of its own, without " + path
              : file + ": no such file");
    }
    return path;
  }
}
