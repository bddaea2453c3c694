package outrigger.config.match;

import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * The regular expression of an {@code sql} key. It is found anywhere in a statement, in any case.
 */
public final class SqlPattern {
  /** Stands for no {@code sql} key. */
  public static final SqlPattern ANY = new SqlPattern(Pattern.compile(""));

  /** A search that backtracks without end would hold the caller before any deadline has begun. */
  private static final long STEPS_PER_CHARACTER = 200;

  private static final long STEPS_AT_LEAST = 10_000_000;

  private final Pattern pattern;

  private SqlPattern(Pattern pattern) {
    this.pattern = pattern;
  }

  /**
   * Reads an expression.
   *
   * @throws IllegalArgumentException saying what is wrong with it
   */
  public static SqlPattern parse(String text) {
    if (text.trim().isEmpty()) {
      throw new IllegalArgumentException(
          "needs a regular expression; leave it out to match every statement");
    }
    if (text.indexOf('\b') >= 0) {
      throw new IllegalArgumentException(
          "between plain quotes \\b is a backspace; write \\\\b, or use triple quotes");
    }
    try {
      return new SqlPattern(
          Pattern.compile(text, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          "not a regular expression: "
              + e.getDescription()
              + " near character "
              + (e.getIndex() + 1),
          e);
    }
  }

  /** False also where the search runs out of steps or of stack. */
  boolean isFoundIn(String sql) {
    try {
      return pattern.matcher(new Metered(sql)).find();
    } catch (OutOfSteps | StackOverflowError tooHard) {
      return false;
    }
  }

  @Override
  public String toString() {
    return pattern.pattern();
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private long stepsLeft;

    Metered(String text) {
      this.text = text;
      stepsLeft = STEPS_AT_LEAST + STEPS_PER_CHARACTER * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--stepsLeft < 0) {
        throw new OutOfSteps();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private static final class OutOfSteps extends RuntimeException {
    OutOfSteps() {
      super(null, null, false, false);
    }
  }
}
