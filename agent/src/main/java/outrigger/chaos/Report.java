package outrigger.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Line;
import outrigger.support.Json;
import outrigger.support.Log;

/** What a chaos command has done and found. */
public final class Report {
  public final List<Check> checks = new ArrayList<>();

  final String command;
  final String title;
  final double startedAt = Line.now();
  final List<Span> spans = new ArrayList<>();
  final List<Line> samples = new ArrayList<>();
  final List<Visit> visits = new ArrayList<>();

  /** The settings file that a sweep was given. */
  @Nullable File config;

  Report(String command, String title) {
    this.command = command;
    this.title = Log.printable(title);
  }

  public boolean hasPassed() {
    return count(Check.Result.FAILED) == 0;
  }

  /** In one sentence. */
  public String verdict() {
    StringJoiner counts =
        new StringJoiner(", ", hasPassed() ? "Passed: " : "Failed: ", ".")
            .setEmptyValue("Passed: nothing was expected.");
    for (Check.Result result : Check.Result.values()) {
      long count = count(result);
      if (count > 0) {
        counts.add(count + " " + nounFor(result, count == 1));
      }
    }
    return counts.toString();
  }

  /** The failures first. */
  public List<Check> sorted() {
    return checks.stream()
        .sorted(Comparator.comparing(check -> check.result))
        .collect(Collectors.toList());
  }

  /** A block with what the findings suggest, or empty where they suggest nothing. */
  private String cure() {
    String lines =
        checks.stream()
            .filter(check -> check.result == Check.Result.FAILED)
            .map(check -> check.finding == null ? "" : check.finding.settings)
            .filter(text -> !text.isEmpty())
            .distinct()
            .map(text -> "  " + text + "\n")
            .collect(Collectors.joining());
    return lines.isEmpty() ? "" : "outrigger {\n" + lines + "}\n";
  }

  /** Replaces the files of an earlier report there. */
  public void writeTo(Path folder) throws IOException {
    Timeline timeline = new Timeline(this);
    Files.write(folder.resolve("report.json"), JsonReport.of(this, timeline).getBytes(UTF_8));
    try {
      Files.write(folder.resolve("junit.xml"), JunitReport.of(this).getBytes(UTF_8));
      Files.write(folder.resolve("report.html"), HtmlReport.of(this, timeline).getBytes(UTF_8));
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
    writeCure(folder.resolve("suggested.conf"));
  }

  /**
   * The settings that were tried may be an earlier report's suggestions, which must not be lost.
   */
  private void writeCure(Path file) throws IOException {
    if (config != null && Files.exists(file) && Files.isSameFile(file, config.toPath())) {
      Files.write(file, cure().getBytes(UTF_8), StandardOpenOption.APPEND);
    } else if (!cure().isEmpty()) {
      String include =
          config == null ? "" : "include required(" + Json.of(config.getAbsolutePath()) + ")\n";
      Files.write(file, (include + cure()).getBytes(UTF_8));
    }
  }

  long count(Check.Result result) {
    return checks.stream().filter(check -> check.result == result).count();
  }

  double endedAt() {
    return spans.isEmpty() ? startedAt : spans.get(spans.size() - 1).to;
  }

  void addSamples(List<Line> lines) {
    lines.stream().filter(line -> line.what.equals(Line.SAMPLE)).forEach(samples::add);
  }

  private String nounFor(Check.Result result, boolean one) {
    if (result == Check.Result.FAILED && command.equals("sweep")) {
      return one ? "finding" : "findings";
    }
    if (result == Check.Result.PASSED) {
      return one ? "check holds" : "checks hold";
    }
    return result == Check.Result.FAILED ? "unmet" : result.toString();
  }
}
