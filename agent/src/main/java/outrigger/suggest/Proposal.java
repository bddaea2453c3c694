package outrigger.suggest;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.Keys;
import outrigger.engine.traffic.SlowPath;

/** The policies that suit some calls, and what they rest on. */
final class Proposal {
  /** Less would fail calls for a pause of the collector or a lost packet. */
  private static final long[] ROUND_SECONDS = {
    1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 900, 1800, 3600, 7200, 10_800
  };

  private static final int LEAST_PLACES = 10;

  final String reason;
  final List<String> lines = new ArrayList<>();

  private Proposal(String reason) {
    this.reason = reason;
  }

  /** Takes 0 where the peak is unknown, and then proposes no bulkhead. */
  static Proposal forUsual(Histogram micros, int mostAtOnce) {
    Proposal proposal =
        new Proposal(
            describe(micros) + (mostAtOnce == 0 ? "" : "; never over " + mostAtOnce + " at once"));
    proposal.limitTo(
        Math.max(3 * micros.getValueAtPercentile(99), 3 * micros.getValueAtPercentile(99.9) / 2));
    if (mostAtOnce != 0) {
      proposal.lines.add(Keys.MAX_CONCURRENT + " = " + Math.max(LEAST_PLACES, 2 * mostAtOnce));
    }
    return proposal;
  }

  static Proposal forSlow(SlowPath.Kind kind, Histogram micros) {
    if (kind == SlowPath.Kind.LONG_POLL) {
      Proposal proposal = new Proposal("A long poll or slow operation: " + describe(micros));
      proposal.limitTo(2 * micros.getMaxValue());
      return proposal;
    }
    boolean isDownload = kind == SlowPath.Kind.DOWNLOAD;
    Proposal proposal =
        new Proposal(
            isDownload
                ? "A download, whose time depends on its size: " + describe(micros)
                : "An event stream. Add an idle-timeout if it sends heartbeats.");
    proposal.lines.add(Keys.DEADLINE + " = off");
    long toHeaders = Math.max(2 * micros.getMaxValue(), SECONDS.toMicros(30));
    proposal.lines.add(Keys.ATTEMPT_TIMEOUT + " = " + format(round(toHeaders)));
    proposal.lines.add(Keys.BREAKER + " {}");
    if (isDownload) {
      proposal.lines.add(Keys.IDLE_TIMEOUT + " = 30s");
    }
    return proposal;
  }

  private void limitTo(long micros) {
    long deadline = round(micros);
    lines.add(Keys.DEADLINE + " = " + format(deadline));
    boolean fits = deadline <= Keys.BREAKER_WINDOW.defaultValue();
    lines.add(fits ? Keys.BREAKER + " {}" : Keys.BREAKER_WINDOW + " = " + format(2 * deadline));
  }

  private static long round(long micros) {
    int index = 0;
    while (index < ROUND_SECONDS.length - 1 && SECONDS.toMicros(ROUND_SECONDS[index]) < micros) {
      index++;
    }
    return SECONDS.toNanos(ROUND_SECONDS[index]);
  }

  private static String format(long nanos) {
    return DurationType.format(nanos);
  }

  private static String describe(Histogram micros) {
    return micros.getTotalCount()
        + " calls; median "
        + at(50, micros)
        + ", p99 "
        + at(99, micros)
        + ", slowest "
        + at(100, micros);
  }

  private static String at(double percentile, Histogram micros) {
    long value = micros.medianEquivalentValue(micros.getValueAtPercentile(percentile));
    return value < 1000 ? "under 1ms" : DurationType.rough(MICROSECONDS.toNanos(value));
  }
}
