package outrigger.config.experiment;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import outrigger.config.read.Node;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.CountType;
import outrigger.config.schema.DecimalType;
import outrigger.config.schema.DurationType;

/** Something that must hold in a phase, or over the whole experiment. */
public final class Expectation {
  public static final String EXIT_STATUS = "exit-status";
  public static final String RESPONSES = "responses";
  public static final String DESTINATIONS = "destinations";
  public static final String BREAKER_STATE = "BreakerState";

  private static final List<String> OF_RESPONSES =
      Arrays.asList("count", "errors", "success-rate", "p50", "p99", "max");
  private static final List<String> STATES =
      Arrays.asList("CLOSED", "OPEN", "HALF_OPEN", "FORCED_OPEN", "FORCED_CLOSED");
  private static final Pattern COMPARISON = Pattern.compile("(?s)([<>!=]=|[<>=]|)\\s*(.*)");

  /** One of the first three words above. */
  public final String subject;

  /** Empty unless the subject is a destination. */
  public final String destination;

  public final String measure;
  public final String where;

  private final String operator;
  private final String operand;

  /** Milliseconds, percent or a count. */
  private final double limit;

  private Expectation(String subject, String destination, Node node) throws SettingsException {
    this.subject = subject;
    this.destination = destination;
    measure = node.name;
    where = node.where();
    Matcher parts = COMPARISON.matcher(node.text().trim());
    operator = !parts.matches() || parts.group(1).matches("=*") ? "=" : parts.group(1);
    operand =
        measure.equals(BREAKER_STATE) ? parts.group(2).toUpperCase(Locale.ROOT) : parts.group(2);
    limit = Members.parse(node, whole -> limitOf(operand));
  }

  /**
   * Reads an {@code expect} block, if there is one. Takes the names of a destination's counters.
   */
  static List<Expectation> in(@Nullable Node block, List<String> counters)
      throws SettingsException {
    List<Expectation> all = new ArrayList<>();
    List<String> ofDestinations = new ArrayList<>(counters);
    ofDestinations.add(BREAKER_STATE);
    for (Node member : block == null ? Collections.<Node>emptyList() : block.members()) {
      Members.requireAmong(member, Arrays.asList(EXIT_STATUS, RESPONSES, DESTINATIONS));
      if (member.name.equals(EXIT_STATUS)) {
        all.add(new Expectation(EXIT_STATUS, "", member));
      } else if (member.name.equals(RESPONSES)) {
        addAll(RESPONSES, "", member, OF_RESPONSES, all);
      } else {
        for (Node destination : member.members()) {
          addAll(DESTINATIONS, destination.name, destination, ofDestinations, all);
        }
      }
    }
    return all;
  }

  /** Takes what was measured, in the unit of {@link #format}. */
  public boolean holdsFor(double value) {
    return (value < limit && operator.matches("<=?|!="))
        || (value > limit && operator.matches(">=?|!="))
        || (value == limit && operator.matches("[<>]?="));
  }

  public boolean holdsForState(String state) {
    return state.equals(operand) == operator.equals("=");
  }

  public String format(double value) {
    String number =
        BigDecimal.valueOf(value)
            .setScale(1, RoundingMode.DOWN)
            .stripTrailingZeros()
            .toPlainString();
    return number + (isShare() ? "%" : isTime() ? "ms" : "");
  }

  /** Such as {@code payments.Timeouts > 0}. */
  @Override
  public String toString() {
    String owner =
        subject.equals(DESTINATIONS)
            ? destination + "."
            : subject.equals(RESPONSES) ? RESPONSES + "." : "";
    return owner + measure + " " + operator + " " + operand;
  }

  private static void addAll(
      String subject, String destination, Node block, List<String> measures, List<Expectation> all)
      throws SettingsException {
    for (Node measure : block.members()) {
      Members.requireAmong(measure, measures);
      all.add(new Expectation(subject, destination, measure));
    }
  }

  private double limitOf(String text) {
    if (measure.equals(BREAKER_STATE)) {
      if (!STATES.contains(text) || !operator.matches("!?=")) {
        throw new IllegalArgumentException("expected one of " + STATES + ", alone or after !=");
      }
      return 0;
    }
    if (isTime()) {
      return DurationType.read(text, true) / 1e6;
    }
    return isShare() ? DecimalType.readShare(text) : CountType.read(text, 0, Integer.MAX_VALUE);
  }

  private boolean isShare() {
    return measure.equals("success-rate");
  }

  private boolean isTime() {
    return measure.matches("p\\d+|max");
  }
}
