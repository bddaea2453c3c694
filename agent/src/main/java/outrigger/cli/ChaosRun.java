package outrigger.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Desk;
import outrigger.channel.Mailbox;
import outrigger.chaos.Program;
import outrigger.chaos.Report;
import outrigger.chaos.Run;
import outrigger.config.Layers;
import outrigger.config.experiment.Experiment;
import outrigger.config.experiment.Phase;
import outrigger.config.read.SettingsException;
import outrigger.management.OwnerCommands;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code chaos run}. */
@Command(
    name = "run",
    customSynopsis = "outrigger chaos run EXPERIMENT [OPTIONS] (--pid PID | -- COMMAND...)",
    description = {
      "Takes a program through the phases of an experiment.",
      "Fails if an expectation is not met, or a fault never fired."
    },
    footer = {
      "%nExamples:",
      "  outrigger chaos run outage.conf --report out -- java -jar shop.jar",
      "  outrigger chaos run outage.conf --pid 4242"
    })
final class ChaosRun extends ChaosCommand {
  @Parameters(
      index = "0",
      paramLabel = "EXPERIMENT",
      description = "Its phases, faults and expectations.")
  String file = "";

  @Parameters(index = "1..*", paramLabel = "COMMAND", description = "Starts the program.")
  List<String> command = new ArrayList<>();

  @Option(
      names = "--pid",
      paramLabel = "PID",
      description = "A running JVM in which chaos is enabled.")
  @Nullable String pid;

  @Override
  Report test() throws IOException, InterruptedException, SettingsException {
    if ((pid == null) == command.isEmpty()) {
      throw misuse("give either --pid PID, or -- and the command that starts the program");
    }
    if (pid != null && config != null) {
      throw misuse("a running JVM has its own settings, so --config would have no effect");
    }
    Experiment experiment = Experiment.read(new File(file), Desk.COUNTERS);
    return pid != null ? onJvm(experiment, new Jvm(pid(pid))) : onProgram(experiment);
  }

  private Report onProgram(Experiment experiment)
      throws IOException, InterruptedException, SettingsException {
    config = config != null ? config : experiment.config;
    Program program = program(command);
    String own = program.ownAgentsFile();
    Layers layers = layersOf(own == null || own.isEmpty() ? config : new File(own));
    for (Phase phase : experiment.phases) {
      layers.with(phase.layer);
    }
    makeFolder();
    return new Run(experiment, this::progress).on(program, config);
  }

  private Report onJvm(Experiment experiment, Jvm jvm)
      throws IOException, InterruptedException, SettingsException {
    experiment.requireFitsRunningJvm();
    OwnerCommands owner = LocalRemote.of(jvm).owner();
    for (Phase phase : experiment.phases) {
      try {
        owner.tryOut(phase.settings());
      } catch (IllegalArgumentException e) {
        throw new Failure(
            phase.where
                + ": "
                + String.valueOf(e.getMessage()).replaceFirst("^override:\\d+: ", ""),
            e);
      }
    }
    makeFolder();
    return new Run(experiment, this::progress).on(new Running(jvm, owner));
  }

  private static final class Running implements Run.Target {
    private final Jvm jvm;
    private final OwnerCommands owner;
    private final Mailbox mailbox;

    Running(Jvm jvm, OwnerCommands owner) {
      this.jvm = jvm;
      this.owner = owner;
      mailbox = requireNonNull(jvm.mailbox(), "the agent has ended");
    }

    @Override
    public Path temporaryFolder() {
      return mailbox.place();
    }

    @Override
    public void join(Path folder) {
      owner.joinChaos(jvm.ownPathOf(folder));
    }

    @Override
    public boolean isAlive() {
      return mailbox.isAttended();
    }
  }
}
