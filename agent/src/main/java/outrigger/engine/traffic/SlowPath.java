package outrigger.engine.traffic;

import static java.util.concurrent.TimeUnit.SECONDS;

import org.HdrHistogram.Histogram;
import outrigger.config.match.MatchPattern;
import outrigger.engine.stats.Latencies;

/** The successful calls to one path, since the first of them that was slow. */
public final class SlowPath {
  static final long SLOW = SECONDS.toNanos(1);

  /** What keeps its calls open. */
  public enum Kind {
    LONG_POLL,
    DOWNLOAD,
    EVENT_STREAM
  }

  public final MatchPattern pattern;
  private final Histogram micros = Latencies.newHistogram();
  private long slow;
  private long slowInBody;
  private boolean streams;

  SlowPath(MatchPattern pattern) {
    this.pattern = pattern;
  }

  public synchronized Kind kind() {
    if (streams) {
      return Kind.EVENT_STREAM;
    }
    return 2 * slowInBody > slow ? Kind.DOWNLOAD : Kind.LONG_POLL;
  }

  public boolean hasSegments() {
    return !pattern.segments().isEmpty();
  }

  /** Whether being slow is its habit. A long poll often has an answer at once. */
  public synchronized boolean isHabitual() {
    return streams || (slow >= 3 && 5 * slow >= micros.getTotalCount());
  }

  public synchronized Histogram micros() {
    return micros.copy();
  }

  /** Tells whether it is still worth following. */
  synchronized boolean add(long duration, long inBody, boolean endless) {
    micros.recordValue(Latencies.micros(duration));
    streams |= endless;
    if (duration >= SLOW) {
      slow++;
      slowInBody += 2 * inBody > duration ? 1 : 0;
    }
    return streams || 50 * slow >= micros.getTotalCount();
  }
}
