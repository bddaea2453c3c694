package outrigger.cli;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import outrigger.support.Columns;
import picocli.CommandLine.Help.Ansi;

/** Colour, on a terminal only. Users' text is never parsed for styles. */
final class Paint {
  static final boolean ON = Ansi.AUTO.enabled();

  private Paint() {}

  static String bold(String text) {
    return in(Ansi.Style.bold, text);
  }

  static String red(String text) {
    return in(Ansi.Style.fg_red, text);
  }

  static String yellow(String text) {
    return in(Ansi.Style.fg_yellow, text);
  }

  /** Takes the destinations in the order of their rows. */
  static List<String> table(Columns table, Collection<Snapshot.Attributes> destinations) {
    Iterator<String> rows = table.lines().iterator();
    List<String> lines = new ArrayList<>();
    lines.add(bold(rows.next()));
    for (Snapshot.Attributes each : destinations) {
      String row = rows.next();
      if (!each.isClosed()) {
        lines.add(red(row));
      } else {
        lines.add(each.number("FailureRate") > 0 ? yellow(row) : row);
      }
    }
    return lines;
  }

  private static String in(Ansi.Style style, String text) {
    return ON ? style.on() + text + Ansi.Style.reset.on() : text;
  }
}
