package outrigger.chaos;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import outrigger.channel.Line;
import outrigger.config.schema.Protocol;

/** One run of a batch program, or one request to each URL of a server. */
final class Outcome {
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "(?i)exception|error|fail|truncat|incomplete|premature|mismatch|corrupt|invalid|too short|unexpected");

  final List<Line> lines;

  /** Such as {@code exit status 0}. Equal where the program has ended alike. */
  final String result;

  final boolean isGood;
  final double millis;
  final double endedAt = Line.now();

  private final long complaints;

  /** Takes what the program has printed and answered, which is not kept. */
  Outcome(List<Line> lines, String result, boolean isGood, String output, double startedAt) {
    this.lines =
        lines.stream()
            .sorted(Comparator.comparingDouble(line -> line.time))
            .collect(Collectors.toList());
    this.result = result;
    this.isGood = isGood;
    millis = endedAt - startedAt;
    complaints =
        Stream.of(output.split("\n", -1))
            .filter(line -> !line.startsWith("outrigger: ") && COMPLAINT.matcher(line).find())
            .count();
  }

  /** Whether anything shows that the program has noticed a difference. */
  boolean differsFrom(Outcome healthy) {
    return !result.equals(healthy.result) || complaints > healthy.complaints;
  }

  /** The lines of that kind about one destination. */
  List<Line> all(String what, String destination) {
    return lines.stream()
        .filter(line -> line.what.equals(what) && line.destination.equals(destination))
        .collect(Collectors.toList());
  }

  /** Those about calls like that one: the same request, from the same place. */
  List<Line> allLike(String what, Line call) {
    return all(what, call.destination).stream()
        .filter(line -> placeOf(line).equals(placeOf(call)))
        .collect(Collectors.toList());
  }

  boolean isHttp(String destination) {
    return all(Line.SAMPLE, destination).stream()
        .anyMatch(line -> line.request.equals(Protocol.HTTP.blockName()));
  }

  double sum(String counter, String destination) {
    return all(Line.SAMPLE, destination).stream().mapToDouble(line -> line.number(counter)).sum();
  }

  static String placeOf(Line call) {
    return call.request + " " + call.site;
  }
}
