package outrigger.suggest;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import outrigger.config.match.MatchPattern;
import outrigger.config.schema.Protocol;
import outrigger.engine.Destination;
import outrigger.engine.stats.Latencies;
import outrigger.engine.traffic.SlowPath;

/** A destination's successful calls, with those of the paths that are slow by nature set apart. */
final class Traffic {
  /** How much slower than the rest a path must be, to need a deadline of its own. */
  private static final int MUCH_SLOWER = 3;

  private static final int LEAST_OTHER_CALLS = 20;

  final long calls;
  private final int mostAtOnce;
  private final Histogram all;
  private final Histogram rest;
  private final Map<MatchPattern, Proposal> apart = new LinkedHashMap<>();
  private boolean streams;

  /** Takes the identities of the patterns that other destinations have. */
  Traffic(Destination destination, Set<String> taken) {
    // Open transactions would hold places too, and nothing counts them while the bulkhead is off.
    mostAtOnce = destination.protocol() == Protocol.HTTP ? destination.mostAtOnce() : 0;
    // These first, since each of their calls is among the destination's by then.
    Map<SlowPath, Histogram> slow = new LinkedHashMap<>();
    destination.slowPaths.all().forEach(path -> slow.put(path, path.micros()));
    destination.successes(); // which counts those whose bodies nobody reads
    rest = destination.stats().successes();
    all = rest.copy();
    calls = all.getTotalCount();
    slow.keySet().removeIf(path -> !path.isHabitual());
    Histogram quick = rest.copy();
    slow.values().forEach(micros -> subtract(quick, micros));
    for (Map.Entry<SlowPath, Histogram> each : slow.entrySet()) {
      SlowPath path = each.getKey();
      boolean isStream = path.kind() == SlowPath.Kind.EVENT_STREAM;
      boolean standsOut =
          quick.getTotalCount() >= LEAST_OTHER_CALLS
              && each.getValue().getMaxValue() > MUCH_SLOWER * quick.getValueAtPercentile(99);
      if ((isStream || standsOut)
          && path.hasSegments()
          && !taken.contains(path.pattern.identity())) {
        subtract(rest, each.getValue());
        apart.put(path.pattern, Proposal.forSlow(path.kind(), each.getValue()));
      } else {
        streams |= isStream;
      }
    }
  }

  Proposal usual() {
    return streams
        ? Proposal.forSlow(SlowPath.Kind.EVENT_STREAM, rest)
        : Proposal.forUsual(rest.getTotalCount() < LEAST_OTHER_CALLS ? all : rest, mostAtOnce);
  }

  Map<MatchPattern, Proposal> apart() {
    return apart;
  }

  /** The counters may have been reset in between, so some of the part may not be in the whole. */
  private static void subtract(Histogram whole, Histogram part) {
    Histogram common = Latencies.newHistogram();
    for (HistogramIterationValue step : part.recordedValues()) {
      long value = step.getValueIteratedTo();
      common.recordValueWithCount(
          value, Math.min(step.getCountAtValueIteratedTo(), whole.getCountAtValue(value)));
    }
    whole.subtract(common);
  }
}
