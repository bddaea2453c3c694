package outrigger.config.schema;

/** A number within a range: a factor, or a share that is written and held in percent. */
public final class DecimalType extends ValueType<Double> {
  private final double min;
  private final double max;
  private final String suffix;

  private DecimalType(double min, double max, String suffix) {
    this.min = min;
    this.max = max;
    this.suffix = suffix;
  }

  static DecimalType factor(double min, double max) {
    return new DecimalType(min, max, "");
  }

  static DecimalType percent(double min, double max) {
    return new DecimalType(min, max, "%");
  }

  /** Throws {@link IllegalArgumentException} unless it is from 0% to 100%. */
  public static double readShare(String text) {
    return percent(0, 100).parse(text);
  }

  @Override
  Double parse(String text) {
    String kind = suffix.isEmpty() ? "a number" : "a share with a % sign,";
    String what = kind + " from " + render(min) + " to " + render(max);
    if (!text.endsWith(suffix)) {
      throw expected(what, text);
    }
    String digits = text.substring(0, text.length() - suffix.length());
    double number = decimal(digits, what, text).doubleValue();
    if (number < min || number > max) {
      throw expected(what, text);
    }
    return number;
  }

  @Override
  public String render(Double value) {
    return plain(value) + suffix;
  }
}
