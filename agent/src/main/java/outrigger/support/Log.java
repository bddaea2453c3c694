package outrigger.support;

import java.io.PrintStream;

/** The agent's lines on standard error. Logging frameworks are the application's to set up. */
public final class Log {
  private final PrintStream out;

  public Log(PrintStream out) {
    this.out = out;
  }

  /** Writes one line, whatever characters the text holds. */
  public void line(String text) {
    out.println("outrigger: " + printable(text));
  }

  /** The text with line breaks and terminal escapes replaced, so that it cannot forge a line. */
  public static String printable(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      char c = characters[i];
      if (Character.isISOControl(c) || c == '\u2028' || c == '\u2029') {
        characters[i] = '?';
      }
    }
    return new String(characters);
  }
}
