package outrigger.cli;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import outrigger.chaos.Check;
import outrigger.chaos.Program;
import outrigger.chaos.Report;
import outrigger.config.Layers;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.Keys;
import outrigger.support.Log;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What {@code chaos run} and {@code chaos sweep} share. */
abstract class ChaosCommand extends Subcommand {
  /** {@code chaos} itself. */
  @Command(
      description = "Injects faults into a program's calls, and reports how it fares.",
      footer = {
        "%nExamples:",
        "  outrigger chaos sweep -- java -jar app.jar",
        "  outrigger chaos run outage.conf --pid 4242"
      },
      subcommands = {ChaosRun.class, ChaosSweep.class})
  static final class Group extends Subcommand {
    @Override
    void run() {
      throw misuse("missing run or sweep");
    }
  }

  @Option(
      names = "--report",
      paramLabel = "DIR",
      description = "Writes report.json, junit.xml and report.html there.")
  @Nullable File folder;

  @Option(names = "--config", paramLabel = "FILE", description = "The settings for the program.")
  @Nullable File config;

  abstract Report test() throws IOException, InterruptedException, SettingsException;

  @Override
  final void run() throws IOException, InterruptedException {
    Report report;
    try {
      report = test();
    } catch (SettingsException e) {
      throw new Failure(String.valueOf(e.getMessage()), e);
    }
    show(report);
    if (folder != null) {
      report.writeTo(folder.toPath());
      progress("The report is in " + new File(folder, "report.html"));
    }
    if (!report.hasPassed()) {
      throw new Failure(report.verdict());
    }
    print(report.verdict());
  }

  /** Called last before the test, so that a long one is not made in vain. */
  final void makeFolder() {
    if (folder != null && !((folder.isDirectory() || folder.mkdirs()) && folder.canWrite())) {
      throw new Failure("cannot write a report to " + folder);
    }
  }

  final Program program(List<String> words) {
    Program program = new Program(words, ((Main) spec.root().userObject()).jar);
    if (config != null && program.ownAgentsFile() != null) {
      throw misuse("the command names the agent itself, so --config would have no effect");
    }
    return program;
  }

  /** The settings as the program will have them. Throws unless they are valid. */
  static Layers layersOf(@Nullable File file) {
    Properties properties = new Properties();
    properties.setProperty("outrigger." + Keys.CHAOS_ENABLED, "true");
    Layers layers = Layers.load(file == null ? "" : file.getPath(), properties);
    if (!layers.error().isEmpty()) {
      throw new Failure(layers.error());
    }
    return layers;
  }

  final void progress(String line) {
    print(Log.printable(line));
  }

  private void show(Report report) {
    print("");
    for (Check check : report.sorted()) {
      boolean failed = check.result == Check.Result.FAILED;
      String head = String.format("%-7s %s: %s", check.result, check.group, check.name);
      if (check.finding != null) {
        print(failed ? Paint.red(head) : head);
        check.lines().forEach(line -> print("        " + line));
      } else if (this instanceof ChaosRun || check.result != Check.Result.PASSED) {
        print((failed ? Paint.red(head) : head) + ". " + check.detail);
      }
    }
  }
}
