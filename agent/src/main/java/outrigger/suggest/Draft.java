package outrigger.suggest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import outrigger.config.Settings;
import outrigger.config.match.Address;
import outrigger.config.match.JdbcUrl;
import outrigger.config.match.MatchPattern;
import outrigger.config.read.Block;
import outrigger.config.read.Layer;
import outrigger.config.read.Overrides;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.support.Log;

/**
 * Drafts a settings file from the traffic that has been measured. What is written already stays.
 */
public final class Draft {
  private static final int LEAST_CALLS = 100;

  private final Destinations destinations;
  private final Settings settings;
  private final Layer written;
  private final StringBuilder text = new StringBuilder();
  private final Set<String> patterns = new HashSet<>();
  private final Set<String> names = new HashSet<>();
  private final List<String> leftOut = new ArrayList<>();

  private Draft(Destinations destinations, Layer written) {
    this.destinations = destinations;
    this.written = written;
    settings = destinations.settings();
    for (String name : settings.named()) {
      settings.patternsOf(name).forEach(pattern -> patterns.add(pattern.identity()));
    }
  }

  /** Takes what the file and the system properties say, which leaves out passing overrides. */
  public static String of(Destinations destinations, Layer written) {
    return new Draft(destinations, written).write();
  }

  private String write() {
    writeHeader();
    line(0, "outrigger {");
    line(1, "mode = shadow");
    written.top().lines(key -> !key.equals(Keys.MODE)).forEach(each -> line(1, each));
    for (Protocol protocol : Protocol.values()) {
      String prefix = "defaults." + protocol.blockName() + ".";
      written.defaults(protocol).lines(key -> true).forEach(each -> line(1, prefix + each));
    }
    line(1, "destinations {");
    for (Destination destination : destinations.all()) {
      if (!destination.name().equals(settings.overflowName())) {
        add(destination);
      }
    }
    written.destinations().forEach(this::keep);
    line(1, "}");
    line(0, "}");
    leftOut.forEach(note -> comment(0, note));
    return text.toString();
  }

  private void writeHeader() {
    String age = DurationType.rough(destinations.engine.clock.now());
    comment(0, "Drafted by Outrigger from " + age + " of traffic. It knows nothing of busier");
    comment(0, "hours or rarer calls, and the call sites that it names are only samples.");
    comment(0, "It runs in shadow mode, which changes no call. When WouldHaveTimedOut and");
    comment(0, "WouldHaveRejected stay at 0, change the mode to enforce.");
    if (settings.mode() == Mode.ENFORCE
        && destinations.all().stream().anyMatch(each -> each.policies().protects())) {
      comment(
          0, "TAKE CARE: in place of the settings in force, this switches their protection off.");
    }
  }

  private void add(Destination destination) {
    Traffic traffic = new Traffic(destination, patterns);
    String name = destination.name();
    List<String> notes = new ArrayList<>();
    destination
        .callSites
        .withoutTimeout()
        .forEach(site -> notes.add("No timeout of its own: " + site));
    boolean enough = traffic.calls >= LEAST_CALLS;
    List<String> match = enough ? matchOf(name) : Collections.emptyList();
    if (match.isEmpty()) {
      String why =
          enough
              ? "another destination takes its calls, or no pattern can"
              : traffic.calls + " of the " + LEAST_CALLS + " successful calls that a draft needs";
      leftOut.add("Nothing is proposed for " + name + " (" + why + ")");
      notes.forEach(note -> leftOut.add("  " + note));
      return;
    }
    propose(name, match, traffic.usual(), notes);
    traffic
        .apart()
        .forEach(
            (pattern, proposal) -> {
              String own = pattern.toString();
              if (!settings.named().contains(own) && patterns.add(pattern.identity())) {
                propose(own, matchLine(own), proposal, Collections.emptyList());
              }
            });
  }

  /**
   * A discovered destination keeps its name, and so its state. Empty where no pattern can be had.
   */
  private List<String> matchOf(String name) {
    if (settings.named().contains(name)) {
      return settings.matchOf(name);
    }
    try {
      boolean taken =
          JdbcUrl.isOne(name)
              ? settings.routes().find(new JdbcUrl(name)) != null
              : settings.routes().find(Address.ofOrigin(name), "") != null;
      return !taken && patterns.add(MatchPattern.parse(name).identity())
          ? matchLine(name)
          : Collections.emptyList();
    } catch (IllegalArgumentException noPattern) {
      return Collections.emptyList();
    }
  }

  private static List<String> matchLine(String pattern) {
    return Collections.singletonList(Overrides.assignment(Keys.MATCH, pattern));
  }

  /** Beside policies that somebody has chosen, which it might contradict, it is only a comment. */
  private void propose(String name, List<String> match, Proposal proposal, List<String> notes) {
    List<String> chosen =
        written
            .destinations()
            .getOrDefault(name, Block.EMPTY)
            .lines(key -> key.scope() != Key.Scope.DESTINATION);
    text.append('\n');
    comment(2, proposal.reason);
    notes.forEach(note -> comment(2, note));
    List<String> lines = new ArrayList<>(match);
    lines.addAll(chosen);
    proposal.lines.forEach(each -> lines.add(chosen.isEmpty() ? each : "# proposed: " + each));
    block(name, lines);
  }

  private void keep(String name, Block own) {
    if (!names.contains(name)) {
      text.append('\n');
      block(name, own.lines(key -> true));
    }
  }

  private void block(String name, List<String> lines) {
    names.add(name);
    line(2, Overrides.quoted(name) + " {");
    lines.forEach(each -> line(3, each));
    line(2, "}");
  }

  private void comment(int depth, String words) {
    line(depth, "# " + Log.printable(words));
  }

  private void line(int depth, String words) {
    text.append(String.join("", Collections.nCopies(depth, "  "))).append(words).append('\n');
  }
}
