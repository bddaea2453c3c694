package outrigger.chaos;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.support.Log;

/** One thing that a chaos command has looked at. */
public final class Check {
  /** What came of it. */
  public enum Result {
    FAILED,
    /** It failed without the settings, and passed with them. */
    CURED,
    PASSED,
    /** It could not be tried. */
    SKIPPED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public final Result result;

  /** A phase or a destination. */
  public final String group;

  public final String name;
  public final String detail;

  /** Null unless it is a finding of a sweep. */
  public final @Nullable Finding finding;

  Check(Result result, String group, String name, String detail) {
    this(result, group, name, detail, null);
  }

  Check(Result result, Finding finding) {
    this(
        result,
        finding.destination,
        finding.flaw.title + ": " + finding.request,
        finding.evidence,
        finding);
  }

  private Check(
      Result result, String group, String name, String detail, @Nullable Finding finding) {
    this.result = result;
    this.group = Log.printable(group);
    this.name = Log.printable(name);
    this.detail = Log.printable(detail);
    this.finding = finding;
  }

  /** All that there is to say beneath its name. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>(Collections.singleton(detail));
    if (finding != null) {
      lines.add(
          "Called from "
              + (finding.site.isEmpty()
                  ? "a thread with no frame of the application"
                  : finding.site));
      lines.add(finding.advice);
      if (!finding.settings.isEmpty()) {
        lines.add(finding.settings);
      }
    }
    return lines.stream().map(Log::printable).collect(Collectors.toList());
  }
}
