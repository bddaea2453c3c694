package outrigger.support;

import java.util.ArrayList;
import java.util.List;

/** Lines up a table of text. The last cell of a row is never padded. */
public final class Columns {
  private final List<String[]> rows = new ArrayList<>();
  private final boolean[] toTheRight;
  private final int[] widths;

  /** A heading that begins with {@code >} has its column set to the right. */
  public Columns(String... headings) {
    toTheRight = new boolean[headings.length];
    widths = new int[headings.length];
    Object[] bare = new Object[headings.length];
    for (int i = 0; i < headings.length; i++) {
      toTheRight[i] = headings[i].startsWith(">");
      bare[i] = headings[i].substring(toTheRight[i] ? 1 : 0);
    }
    add(bare);
  }

  public void add(Object... cells) {
    String[] row = new String[widths.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = Log.printable(cells[i].toString());
      widths[i] = Math.max(widths[i], row[i].length());
    }
    rows.add(row);
  }

  /** The headings come first. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    for (String[] row : rows) {
      StringBuilder line = new StringBuilder();
      int blanks = 0;
      for (int i = 0; i < row.length; i++) {
        int padding = widths[i] - row[i].length();
        blanks += toTheRight[i] ? padding : 0;
        for (; blanks > 0 && !row[i].isEmpty(); blanks--) {
          line.append(' ');
        }
        line.append(row[i]);
        blanks += 2 + (toTheRight[i] ? 0 : padding);
      }
      lines.add(line.toString());
    }
    return lines;
  }
}
