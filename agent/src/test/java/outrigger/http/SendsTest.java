package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.config.Settings;
import outrigger.config.read.Overrides;
import outrigger.config.schema.Protocol;
import outrigger.support.InternalErrors;
import outrigger.support.Log;

class SendsTest {
  private final InternalErrors errors =
      new InternalErrors(new Log(new PrintStream(new ByteArrayOutputStream())));
  private Sends sends;

  @BeforeEach
  void withDefaultRetry() throws Exception {
    Settings settings = new Settings(Overrides.read("defaults.http.retry {}"));
    sends = new Sends(settings.policies("any", Protocol.HTTP).retry, errors);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, 503, true",
    "GET, 500, false",
    "HEAD, 502, true",
    "PUT, 503, true",
    "DELETE, 429, true",
    "PUT, 408, true",
    "PUT, 502, false",
    "DELETE, 504, false",
    "POST, 503, false",
    "PATCH, 429, false"
  })
  void aStatusIsRepeatedOnlyWhereThatAddsNoWrite(String method, int status, boolean repeated) {
    sends.begin(true);
    sends.answered(503);
    assertThat(sends.mayRepeatAfter(status, method, true)).isEqualTo(repeated);
    assertThat(sends.mayRepeatAfter(status, method, false)).isFalse();
  }

  @Test
  void aPutIsNotRepeatedOnceACopyOfItWasLost() {
    sends.begin(true);
    assertThat(sends.mayRepeatAfterError("PUT", true)).isFalse();
    assertThat(sends.begin(true)).as("the resend counts").isTrue();
    sends.answered(503);
    assertThat(sends.mayRepeatAfter(503, "PUT", true)).isFalse();
  }

  @Test
  void recoveryFromAStaleConnectionIsFreeAndLeftToTheClient() {
    sends.begin(false);
    assertThat(sends.replacesResend("GET", true)).isFalse();
    assertThat(sends.begin(true)).isFalse();
    assertThat(sends.replacesResend("GET", true)).isTrue();
  }

  @Test
  void afterABugInTheAgentNothingCountsAsNeverSent() {
    assertThat(sends.mayRepeatAfterError("POST", true)).isTrue();
    errors.report("testing", new IllegalStateException());
    assertThat(sends.mayRepeatAfterError("POST", true)).isFalse();
    assertThat(sends.mayRepeatAfterError("GET", true)).isTrue();
  }

  @Test
  void aBodyThatCannotBeReplayedIsNotRepeatedEvenIfNeverSent() {
    assertThat(sends.mayRepeatAfterError("POST", false)).isFalse();
  }

  @Test
  void whatFollowsARedirectSaysNothingOfTheWrite() {
    sends.begin(true);
    sends.answered(200);
    assertThat(sends.begin(true)).as("a redirect uses up an attempt").isFalse();
    sends.answered(503);
    assertThat(sends.mayRepeatAfter(503, "DELETE", true)).isFalse();
  }

  @Test
  void aWriteThatMayHaveGoneUnseenIsNotRepeated() {
    sends.mayHaveMissedOne();
    assertThat(sends.mayRepeatAfterError("POST", true)).isFalse();
    assertThat(sends.describe()).isEqualTo("may have been sent");
  }
}
