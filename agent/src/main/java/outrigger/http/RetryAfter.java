package outrigger.http;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Reads the {@code Retry-After} header (RFC 9110, section 10.2.3). */
final class RetryAfter {
  private static final long LONGEST = DAYS.toNanos(3650);

  private RetryAfter() {}

  /**
   * Gives the wait in nanoseconds, or 0 where the header is missing or is junk.
   *
   * @param serverDate the {@code Date} header, so that a skewed clock on either side does no harm
   */
  static long nanos(@Nullable String header, @Nullable String serverDate) {
    if (header == null) {
      return 0;
    }
    String value = header.trim();
    if (value.matches("\\d+(\\.\\d*)?")) {
      return (long) Math.min(Double.parseDouble(value) * 1e9, (double) LONGEST);
    }
    Instant until = instant(value);
    Instant now = serverDate == null ? null : instant(serverDate.trim());
    if (until == null) {
      return 0;
    }
    long millis = Duration.between(now != null ? now : Instant.now(), until).toMillis();
    return Math.max(0, Math.min(MILLISECONDS.toNanos(millis), LONGEST));
  }

  private static @Nullable Instant instant(String date) {
    try {
      return ZonedDateTime.parse(date, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant();
    } catch (DateTimeParseException e) {
      return null;
    }
  }
}
