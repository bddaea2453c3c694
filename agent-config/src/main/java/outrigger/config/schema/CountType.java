package outrigger.config.schema;

/** A whole number within a range. */
final class CountType extends ValueType<Integer> {
  private final int min;
  private final int max;
  private final boolean allowsOff;

  CountType(int min, int max) {
    this(min, max, false);
  }

  private CountType(int min, int max, boolean allowsOff) {
    this.min = min;
    this.max = max;
    this.allowsOff = allowsOff;
  }

  /** The same range, and {@code off}, which is held as 0. */
  CountType orOff() {
    return new CountType(min, max, true);
  }

  @Override
  Integer parse(String text) {
    if (allowsOff && meansOff(text)) {
      return 0;
    }
    String what = "a whole number from " + min + " to " + max + (allowsOff ? ", or off" : "");
    double number = decimal(text, what, text).doubleValue();
    if (number < min || number > max || number != Math.rint(number)) {
      throw expected(what, text);
    }
    return (int) number;
  }

  @Override
  public String render(Integer value) {
    return allowsOff && value == 0 ? "off" : value.toString();
  }
}
