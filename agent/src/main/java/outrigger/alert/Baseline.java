package outrigger.alert;

/** What is usual for a figure that is taken once a minute. A lasting change becomes the usual. */
final class Baseline {
  private static final int MINUTES_TO_LEARN = 5;
  private static final int MINUTES_REMEMBERED = 30;
  private static final double TOO_HIGH = 1.5;

  private final double leastRise;
  private double usual;
  private int minutes;

  /** Takes the smallest rise that matters, since half of next to nothing is only noise. */
  Baseline(double leastRise) {
    this.leastRise = leastRise;
  }

  double usual() {
    return usual;
  }

  /** Takes in a minute's figure, and tells whether it is too high. */
  boolean isExceededBy(double figure) {
    boolean high =
        minutes >= MINUTES_TO_LEARN && figure > TOO_HIGH * usual && figure - usual >= leastRise;
    minutes = Math.min(minutes + 1, MINUTES_REMEMBERED);
    usual += (figure - usual) / (high ? MINUTES_REMEMBERED : minutes);
    return high;
  }
}
