package outrigger.config.experiment;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import outrigger.config.read.Node;
import outrigger.config.read.SettingsException;
import outrigger.config.read.SettingsFile;
import outrigger.config.read.Sources;
import outrigger.config.schema.CountType;
import outrigger.config.schema.DurationType;

/** What {@code chaos run} does and expects. */
public final class Experiment {
  private static final int MOST_PHASES = 100;
  private static final long LONGEST = HOURS.toNanos(6);
  private static final int MOST_REQUESTS = 1_000_000;

  public final String name;

  /** The settings file for a program that is started. */
  public final @Nullable File config;

  /** Negative where there is none. */
  public final int seed;

  public final @Nullable Load load;
  public final List<Phase> phases = new ArrayList<>();

  /** Those for all phases together. */
  public final List<Expectation> expectations;

  private final Members members;

  private Experiment(Node block, String usualName, List<String> counters) throws SettingsException {
    members = new Members(block, "name", "config", "seed", "load", "phases", "expect");
    name = members.read("name", usualName, Function.identity());
    Node settings = members.get("config");
    config = settings == null ? null : settings.file();
    if (settings != null && !settings.file().isFile()) {
      throw settings.error("config: " + config + ": no such file");
    }
    seed = members.read("seed", -1, text -> CountType.read(text, 0, Integer.MAX_VALUE));
    Node loadBlock = members.get("load");
    load = loadBlock == null ? null : new Load(loadBlock);
    Node list = members.require("phases", "[{ for = 10s, defaults.http.faults.hang {} }]");
    if (list.elements().isEmpty() || list.elements().size() > MOST_PHASES) {
      throw list.error("an experiment has from 1 to " + MOST_PHASES + " phases");
    }
    for (Node phase : list.elements()) {
      phases.add(new Phase(phase, phases.size() + 1, counters));
    }
    expectations = Expectation.in(members.get("expect"), counters);
    checkSize(list);
    checkExpectations();
  }

  /** Takes the names of a destination's counters. */
  public static Experiment read(File file, List<String> counters) throws SettingsException {
    for (Node member : SettingsFile.parse(file, new Sources()).members()) {
      if (member.name.equals("experiment")) {
        return new Experiment(member, file.getName().replaceFirst("\\.conf$", ""), counters);
      }
    }
    throw new SettingsException(file + ":1", "the file has no experiment { ... } block");
  }

  /** Throws if it needs what a JVM that is running already cannot give. */
  public void requireFitsRunningJvm() throws SettingsException {
    for (String key : Arrays.asList("config", "seed")) {
      Node member = members.get(key);
      if (member != null) {
        throw member.error(key + " is for a program that is started; a running one has its own");
      }
    }
    for (Expectation expectation : expectations) {
      if (expectation.subject.equals(Expectation.EXIT_STATUS)) {
        throw new SettingsException(
            expectation.where, "only a program that is started has an exit-status");
      }
    }
  }

  private void checkSize(Node list) throws SettingsException {
    long length = phases.stream().mapToLong(phase -> phase.length).sum();
    if (length > LONGEST) {
      throw list.error("the phases last over " + DurationType.format(LONGEST));
    }
    if (load != null && NANOSECONDS.toSeconds(length) * load.perSecond > MOST_REQUESTS) {
      throw list.error("the load comes to over " + MOST_REQUESTS + " requests");
    }
  }

  private void checkExpectations() throws SettingsException {
    List<Expectation> all = new ArrayList<>(expectations);
    phases.forEach(phase -> all.addAll(phase.expectations));
    for (Expectation expectation : all) {
      if (expectation.subject.equals(Expectation.RESPONSES) && load == null) {
        throw new SettingsException(
            expectation.where, "there are no responses without a load block");
      }
      if (expectation.subject.equals(Expectation.EXIT_STATUS)
          && !expectations.contains(expectation)) {
        throw new SettingsException(
            expectation.where, "exit-status belongs in the experiment's own expect block");
      }
    }
  }
}
