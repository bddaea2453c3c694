package outrigger.http;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "3 | 3000",
        "0.5 | 500",
        "99999999999999999999999 | 315360000000",
        "Tue, 1 Jan 2019 10:00:07 GMT | 7000",
        "Tue, 1 Jan 2019 09:00:00 GMT | 0",
        "-5 | 0",
        "soon | 0",
        " | 0",
      })
  void isSecondsOrADateByTheServersClock(String header, long millis) {
    assertThat(RetryAfter.nanos(header, "Tue, 1 Jan 2019 10:00:00 GMT"))
        .isEqualTo(MILLISECONDS.toNanos(millis));
  }
}
