package outrigger.chaos;

import outrigger.channel.Line;
import outrigger.support.Log;

/** A phase or a trial on the timeline. */
final class Span {
  final String name;
  final boolean hasFaults;
  final double from;
  final double to;

  /** It ends now. */
  Span(String name, boolean hasFaults, double from) {
    this.name = Log.printable(name);
    this.hasFaults = hasFaults;
    this.from = from;
    to = Line.now();
  }
}
