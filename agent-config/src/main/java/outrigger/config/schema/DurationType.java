package outrigger.config.schema;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** A duration with its unit, held in nanoseconds. */
@SuppressWarnings("EnumOrdinal") // TimeUnit is declared from small to large
public final class DurationType extends ValueType<Long> {
  /** At least a millisecond. */
  static final DurationType POSITIVE = new DurationType(false, false);

  static final DurationType ZERO_OR_MORE = new DurationType(true, false);

  /** At least a millisecond, or {@code off}, which is held as 0. */
  static final DurationType POSITIVE_OR_OFF = new DurationType(false, true);

  private static final String EXPECTED = "a duration with a unit, such as 500ms or 2s";
  private static final long LONGEST = DAYS.toNanos(365);

  /** The spellings of each {@link TimeUnit}, in its order; the first is the one that is written. */
  private static final String[][] SPELLINGS = {
    {"ns", "nano", "nanos", "nanosecond", "nanoseconds"},
    {"us", "µs", "micro", "micros", "microsecond", "microseconds"},
    {"ms", "msec", "msecs", "milli", "millis", "millisecond", "milliseconds"},
    {"s", "sec", "secs", "second", "seconds"},
    {"m", "min", "mins", "minute", "minutes"},
    {"h", "hr", "hrs", "hour", "hours"},
    {"d", "day", "days"},
  };

  private final boolean allowsZero;
  private final boolean allowsOff;

  private DurationType(boolean allowsZero, boolean allowsOff) {
    this.allowsZero = allowsZero;
    this.allowsOff = allowsOff;
  }

  /** Writes a duration in the largest unit that keeps it whole. */
  public static String format(long nanos) {
    TimeUnit[] units = TimeUnit.values();
    int unit = nanos == 0 ? 3 : units.length - 1;
    while (nanos % units[unit].toNanos(1) != 0) {
      unit--;
    }
    return nanos / units[unit].toNanos(1) + SPELLINGS[unit][0];
  }

  /** Writes a measured time for people, such as {@code 840ms}, {@code 4.2s} or {@code 1h 20m}. */
  public static String rough(long nanos) {
    long millis = Math.max(0, NANOSECONDS.toMillis(nanos));
    long seconds = millis / 1000;
    if (seconds < 10) {
      return seconds == 0 ? millis + "ms" : seconds + "." + millis % 1000 / 100 + "s";
    }
    if (seconds < 3600) {
      return seconds < 120 ? seconds + "s" : seconds / 60 + "m " + seconds % 60 + "s";
    }
    return seconds / 3600 + "h " + seconds / 60 % 60 + "m";
  }

  /**
   * Reads a duration that was typed outside the settings.
   *
   * @throws IllegalArgumentException saying what is wrong with it
   */
  public static long read(String text, boolean allowsZero) {
    return (allowsZero ? ZERO_OR_MORE : POSITIVE).parse(text.trim());
  }

  @Override
  Long parse(String text) {
    if (allowsOff && meansOff(text)) {
      return 0L;
    }
    if (allowsZero && text.equals("0")) {
      return 0L;
    }
    BigDecimal nanos = text.startsWith("-") ? BigDecimal.ONE.negate() : sumOfParts(text);
    long shortest = allowsZero ? 0 : MILLISECONDS.toNanos(1);
    if (nanos.compareTo(BigDecimal.valueOf(shortest)) < 0
        || nanos.compareTo(BigDecimal.valueOf(LONGEST)) > 0) {
      String range = "a duration from " + format(shortest) + " to " + format(LONGEST);
      throw expected(allowsOff ? range + ", or off" : range, text);
    }
    return nanos.longValue();
  }

  @Override
  public String render(Long nanos) {
    return allowsOff && nanos == 0 ? "off" : format(nanos);
  }

  /** Adds up one or more parts of number and unit, as in {@code 1m 30s}. */
  private static BigDecimal sumOfParts(String text) {
    BigDecimal sum = BigDecimal.ZERO;
    int start = 0;
    do {
      int unitStart = endOfRun(text, start, false);
      int unitEnd = endOfRun(text, unitStart, true);
      BigDecimal number = decimal(text.substring(start, unitStart), EXPECTED, text);
      if (number.signum() < 0) {
        throw expected(EXPECTED, text);
      }
      sum = sum.add(number.multiply(nanosPer(text.substring(unitStart, unitEnd), text)));
      start = unitEnd;
    } while (start < text.length());
    return sum;
  }

  private static int endOfRun(String text, int start, boolean ofLetters) {
    int end = start;
    while (end < text.length() && Character.isLetter(text.charAt(end)) == ofLetters) {
      end++;
    }
    return end;
  }

  private static BigDecimal nanosPer(String unit, String text) {
    for (int i = 0; i < SPELLINGS.length; i++) {
      if (Arrays.asList(SPELLINGS[i]).contains(unit.toLowerCase(Locale.ROOT))) {
        return BigDecimal.valueOf(TimeUnit.values()[i].toNanos(1));
      }
    }
    throw expected(EXPECTED, text);
  }
}
