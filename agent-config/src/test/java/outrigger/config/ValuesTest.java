package outrigger.config;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Arrays;
import java.util.Collections;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Mode;

class ValuesTest {
  @ParameterizedTest
  @CsvSource({
    "500ms, 500",
    "5sec, 5000",
    "5 min, 300000",
    "2S, 2000",
    "1.5s, 1500",
    "1m 30s, 90000",
    "1h, 3600000",
    "2 Seconds, 2000",
    "1d, 86400000",
    "'\"3 s\"', 3000",
    "off, 0",
    "OFF, 0",
    "false, 0"
  })
  void durationsMeanWhatTheySay(String text, long millis) throws Exception {
    assertThat(Texts.http("deadline = " + text).deadline).isEqualTo(MILLISECONDS.toNanos(millis));
  }

  @ParameterizedTest
  @CsvSource({"50%, 50", "50 %, 50", "12.5%, 12.5", "100%, 100"})
  void sharesMeanWhatTheySay(String text, double percent) throws Exception {
    assertThat(Texts.http("breaker.failure-rate = " + text).breaker.failurePercent)
        .isEqualTo(percent);
  }

  @Test
  void wordsMayBeInAnyCase() throws Exception {
    Policies policies = Texts.http("mode = Off, retry.methods = [get, Put], breaker = On");
    assertThat(policies.mode).isEqualTo(Mode.OFF);
    assertThat(policies.retry.methods).containsExactly("GET", "PUT");
    assertThat(policies.breaker).isNotNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deadline = 2 | with a unit",
        "deadline = soon | with a unit",
        "deadline = \"1,5s\" | with a unit",
        "deadline = -1s | from 1ms to 365d",
        "deadline = 0s | or off",
        "deadline = 999999999999999999999d | from 1ms to 365d",
        "deadline = [1s, 2s] | not a list",
        "deadline { x = 1 } | not a block",
        "deadline = null | got \"null\"",
        "breaker.failure-rate = 0.5 | with a % sign",
        "breaker.failure-rate = 150% | to 100%",
        "retry.max-attempts = 0 | from 1 to",
        "retry.max-attempts = 2.5 | whole number",
        "retry.statuses = [200] | from 400 to 599",
        "retry.methods = [GTE] | an HTTP method",
        "retry = 3 | a block in braces, or off",
        "retry.backoff = 5s | must be a block",
        "mode = shady | enforce, shadow or off",
      })
  void aBadValueIsRefusedWithWhatWasExpected(String line, String cause) {
    assertThatThrownBy(() -> Texts.http(line))
        .hasMessageStartingWith("override:2: ")
        .hasMessageContaining(cause);
  }

  @Property(seed = "1", tries = 300)
  void aDurationReadsBackAsItWasWritten(
      @ForAll @LongRange(min = 1, max = 31_536_000_000L) long millis) throws Exception {
    long nanos = MILLISECONDS.toNanos(millis);
    assertThat(Texts.http("deadline = " + DurationType.format(nanos)).deadline).isEqualTo(nanos);
  }

  @Property(seed = "2", tries = 1000)
  void anyTextIsEitherReadOrRefusedWithAMessage(
      @ForAll
          @StringLength(max = 12)
          @Chars({'0', '9', '.', '-', 'e', 's', 'm', '%', ' ', ':', '/', '*', '[', ']', '@'})
          String text) {
    for (Key<?> key : Keys.all()) {
      for (String word : Arrays.asList(text, "jdbc:" + text, "http://" + text)) {
        Throwable thrown = catchThrowable(() -> key.type().parse(Collections.singletonList(word)));
        if (thrown != null) {
          assertThat(thrown).isExactlyInstanceOf(IllegalArgumentException.class);
        }
      }
    }
  }
}
