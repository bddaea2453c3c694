package outrigger.config.schema;

import java.math.BigDecimal;
import java.util.List;

/** How one kind of value is read from text and written back. */
public abstract class ValueType<T> {
  private static final int MAX_DIGITS = 100;

  ValueType() {}

  /**
   * Reads the words that were written for a key: one for a plain value, any number for a list.
   *
   * @throws IllegalArgumentException saying what is wrong with them
   */
  public T parse(List<String> words) {
    if (words.size() != 1) {
      throw new IllegalArgumentException("takes one value, not a list");
    }
    return parse(words.get(0).trim());
  }

  abstract T parse(String text);

  /** The value as HOCON that reads back as the same value. */
  public String render(T value) {
    return String.valueOf(value);
  }

  static boolean meansOn(String text) {
    return text.equalsIgnoreCase("on")
        || text.equalsIgnoreCase("true")
        || text.equalsIgnoreCase("yes");
  }

  static boolean meansOff(String text) {
    return text.equalsIgnoreCase("off")
        || text.equalsIgnoreCase("false")
        || text.equalsIgnoreCase("no");
  }

  static IllegalArgumentException expected(String what, String text) {
    return new IllegalArgumentException("expected " + what + ", got \"" + text + "\"");
  }

  static BigDecimal decimal(String digits, String what, String text) {
    // An exponent would let a few characters ask for a number with a billion digits.
    if (digits.length() > MAX_DIGITS || digits.indexOf('e') >= 0 || digits.indexOf('E') >= 0) {
      throw expected(what, text);
    }
    try {
      return new BigDecimal(digits.trim());
    } catch (NumberFormatException e) {
      throw expected(what, text);
    }
  }

  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
