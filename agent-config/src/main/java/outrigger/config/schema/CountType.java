package outrigger.config.schema;

import org.jspecify.annotations.Nullable;

/** A whole number within a range. */
public final class CountType extends ValueType<Integer> {
  private final int min;
  private final int max;

  /** What {@code off} is held as, where it is allowed. */
  private final @Nullable Integer off;

  CountType(int min, int max) {
    this(min, max, null);
  }

  private CountType(int min, int max, @Nullable Integer off) {
    this.min = min;
    this.max = max;
    this.off = off;
  }

  /** Throws {@link IllegalArgumentException} unless it is a whole number in that range. */
  public static int read(String text, int min, int max) {
    return new CountType(min, max).parse(text);
  }

  /** The same range, and {@code off}, which is held as 0. */
  CountType orOff() {
    return orOff(0);
  }

  CountType orOff(int heldAs) {
    return new CountType(min, max, heldAs);
  }

  @Override
  Integer parse(String text) {
    if (off != null && meansOff(text)) {
      return off;
    }
    String what = "a whole number from " + min + " to " + max + (off != null ? ", or off" : "");
    double number = decimal(text, what, text).doubleValue();
    if (number < min || number > max || number != Math.rint(number)) {
      throw expected(what, text);
    }
    return (int) number;
  }

  @Override
  public String render(Integer value) {
    return value.equals(off) ? "off" : value.toString();
  }
}
