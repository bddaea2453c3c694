package outrigger.suggest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import outrigger.config.Settings;
import outrigger.config.match.Address;
import outrigger.config.match.JdbcUrl;
import outrigger.config.match.MatchPattern;
import outrigger.config.read.Overrides;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.Keys;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.support.Log;

/** Drafts a settings file from the traffic that has been measured. */
public final class Draft {
  private static final int LEAST_CALLS = 100;

  private final Destinations destinations;
  private final Settings settings;
  private final StringBuilder text = new StringBuilder();
  private final Set<String> names = new HashSet<>();
  private final Set<String> patterns = new HashSet<>();
  private final List<String> leftOut = new ArrayList<>();

  private Draft(Destinations destinations) {
    this.destinations = destinations;
    settings = destinations.settings();
    names.add("other");
    for (String name : settings.named()) {
      names.add(name);
      settings.patternsOf(name).forEach(pattern -> patterns.add(pattern.identity()));
    }
  }

  public static String of(Destinations destinations) {
    return new Draft(destinations).write();
  }

  private String write() {
    String age = DurationType.rough(destinations.engine.clock.now());
    comment(0, "Drafted by Outrigger from " + age + " of traffic. It knows nothing of busier");
    comment(0, "hours or rarer calls, so it runs in shadow mode, which changes no call. When");
    comment(0, "WouldHaveTimedOut and WouldHaveRejected stay at 0, change the mode to enforce.");
    line(0, "outrigger {");
    line(1, "mode = shadow");
    line(1, "destinations {");
    for (Destination destination : destinations.all()) {
      if (!destination.name().equals(settings.overflowName())) {
        add(destination);
      }
    }
    line(1, "}");
    line(0, "}");
    leftOut.forEach(note -> comment(0, note));
    return text.toString();
  }

  private void add(Destination destination) {
    Traffic traffic = new Traffic(destination, patterns);
    String name = destination.name();
    boolean named = settings.named().contains(name);
    List<String> sites = destination.callSites.withoutTimeout();
    List<String> match = named ? settings.matchOf(name) : matchOfDiscovered(name);
    if (traffic.calls < LEAST_CALLS || match.isEmpty()) {
      String why =
          match.isEmpty()
              ? "another destination takes its calls, or no pattern can"
              : traffic.calls + " of the " + LEAST_CALLS + " successful calls that a draft needs";
      leftOut.add("Left out: " + name + " (" + why + ")");
      sites.forEach(site -> leftOut.add("  No timeout of its own: " + site));
      return;
    }
    String title = named ? name : freeName(name);
    List<String> notes = new ArrayList<>();
    sites.forEach(site -> notes.add("No timeout of its own: " + site));
    block(title, traffic.usual(), notes, match);
    for (Map.Entry<MatchPattern, Proposal> path : traffic.apart().entrySet()) {
      String pattern = path.getKey().toString();
      if (patterns.add(path.getKey().identity())) {
        String own = freeName(title + pattern.substring(pattern.indexOf('/', "https://".length())));
        block(own, path.getValue(), Collections.emptyList(), matchOf(pattern));
      }
    }
  }

  /** Empty where its name is no pattern, or one that is taken. */
  private List<String> matchOfDiscovered(String name) {
    try {
      boolean taken =
          JdbcUrl.isOne(name)
              ? settings.routes().find(new JdbcUrl(name)) != null
              : settings.routes().find(Address.ofOrigin(name), "") != null;
      return !taken && patterns.add(MatchPattern.parse(name).identity())
          ? matchOf(name)
          : Collections.emptyList();
    } catch (IllegalArgumentException noPattern) {
      return Collections.emptyList();
    }
  }

  private static List<String> matchOf(String pattern) {
    return Collections.singletonList(Overrides.assignment(Keys.MATCH, pattern));
  }

  /** One that is easy to type in a shell and needs no quotes. */
  private String freeName(String source) {
    String base =
        source
            .replaceFirst("^(https?|jdbc):", "")
            .replaceFirst(":(80|443)$", "")
            .replaceAll("[^A-Za-z0-9]+", "-")
            .replaceAll("^-|-$", "")
            .replaceFirst("^(?![A-Za-z])|^(?=(include|true|false|null)\\b)", "host-");
    String name = base;
    for (int i = 2; !names.add(name); i++) {
      name = base + "-" + i;
    }
    return name;
  }

  private void block(String name, Proposal proposal, List<String> notes, List<String> match) {
    text.append('\n');
    comment(2, proposal.reason);
    notes.forEach(note -> comment(2, note));
    line(2, Overrides.quoted(name) + " {");
    match.forEach(each -> line(3, each));
    proposal.lines.forEach(each -> line(3, each));
    line(2, "}");
  }

  private void comment(int depth, String words) {
    line(depth, "# " + Log.printable(words));
  }

  private void line(int depth, String words) {
    text.append(String.join("", Collections.nCopies(depth, "  "))).append(words).append('\n');
  }
}
