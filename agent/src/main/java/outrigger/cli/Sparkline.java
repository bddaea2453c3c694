package outrigger.cli;

import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;

/** The latest values of a rate, as bars scaled to the highest of them. */
final class Sparkline {
  private static final int LENGTH = 20;
  private static final String BLOCKS = "▁▂▃▄▅▆▇█";
  private static final String LEVELS =
      "UTF-8".equals(System.getProperty("native.encoding", Charset.defaultCharset().name()))
          ? BLOCKS
          : "_.-=*#";

  private final Deque<Double> values = new ArrayDeque<>();

  void add(double value) {
    values.addLast(value);
    if (values.size() > LENGTH) {
      values.removeFirst();
    }
  }

  @Override
  public String toString() {
    double highest = Collections.max(values);
    StringBuilder bars = new StringBuilder();
    for (double value : values) {
      bars.append(
          LEVELS.charAt(value == 0 ? 0 : (int) Math.ceil(value / highest * (LEVELS.length() - 1))));
    }
    return bars.toString();
  }
}
