package outrigger.config;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;

class SettingsTest {
  @Test
  void noPolicyIsOnUntilItIsWritten() throws Exception {
    Policies policies = Texts.http("");
    assertThat(policies.limitsAttempts()).isFalse();
    assertThat(Arrays.asList(policies.retry, policies.breaker, policies.bulkhead))
        .containsOnlyNulls();
  }

  @Test
  void anEmptyBlockGivesTheDefaults() throws Exception {
    Policies policies = Texts.http("retry {}, breaker {}, bulkhead {}");
    assertThat(policies.retry.maxAttempts).isEqualTo(3);
    assertThat(policies.retry.statuses).containsExactly(408, 429, 502, 503, 504);
    assertThat(policies.retry.methods).containsExactly("GET", "HEAD", "OPTIONS");
    assertThat(policies.breaker.minCalls).isEqualTo(20);
    assertThat(policies.breaker.openFor).isEqualTo(SECONDS.toNanos(30));
    assertThat(policies.bulkhead.maxConcurrent).isEqualTo(25);
  }

  @Test
  void aDestinationInheritsKeyByKeyAndCanSwitchOff() throws Exception {
    Settings settings =
        Texts.settings(
            "defaults.http { deadline = 5s, retry.max-attempts = 7, breaker {} }\n"
                + "destinations.a { match = a.test, retry.backoff.max = 1s, breaker = off, deadline = off }");
    Policies own = settings.policies("a", Protocol.HTTP);
    assertThat(own.retry.maxAttempts).isEqualTo(7);
    assertThat(own.retry.maxBackoff).isEqualTo(SECONDS.toNanos(1));
    assertThat(own.breaker).isNull();
    assertThat(own.deadline).isZero();
    assertThat(settings.policies("http://b.test:80", Protocol.HTTP).breaker).isNotNull();
    assertThat(settings.policies("jdbc:h2:mem:b", Protocol.JDBC).deadline).isZero();
  }

  @Test
  void offAtTheTopOverrulesEveryDestination() throws Exception {
    Settings settings =
        Texts.settings("mode = off, destinations.a { match = a.test, mode = enforce }");
    assertThat(settings.policies("a", Protocol.HTTP).mode).isEqualTo(Mode.OFF);
  }

  @Test
  void theOverflowKeepsItsDeadlineAndSharesNoBreakerOrBulkhead() throws Exception {
    Policies other =
        Texts.settings("defaults.http { deadline = 5s, breaker {}, bulkhead {} }")
            .policies("other", Protocol.HTTP);
    assertThat(other.deadline).isEqualTo(SECONDS.toNanos(5));
    assertThat(Arrays.asList(other.breaker, other.bulkhead)).containsOnlyNulls();
    assertThat(Texts.settings("destinations.other.match = a.test").overflowName())
        .isEqualTo("(other)");
  }

  @Test
  void defaultsGiveWayToWhatWasWritten() throws Exception {
    assertThat(Texts.http("breaker.window-calls = 10").breaker.minCalls).isEqualTo(10);
    assertThat(Texts.http("retry.backoff.initial = 5s").retry.maxBackoff)
        .isEqualTo(SECONDS.toNanos(5));
    Settings settings =
        Texts.settings(
            "defaults.http { attempt-timeout = 5s, breaker.window-calls = 50 }\n"
                + "destinations.a { match = a.test, deadline = 1s, breaker.window = 1m }");
    assertThat(settings.policies("a", Protocol.HTTP).attemptTimeout).isEqualTo(SECONDS.toNanos(1));
    assertThat(settings.policies("a", Protocol.HTTP).breaker.windowCalls).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "destinations.a { match = a.test, deadline = 1s, attempt-timeout = 2s } | attempt-timeout = 2s cannot be more than deadline = 1s",
        "defaults.jdbc { deadline = 1s, attempt-timeout = 2s } | cannot be more than",
        "defaults.http.retry.backoff { initial = 2s, max = 1s } | cannot be more than",
        "defaults.http.breaker { window-calls = 5, min-calls = 6 } | cannot be more than",
        "defaults.http.breaker { window-calls = 5, window = 1s } | not both",
        "defaults.http.breaker.slow-call.rate = 20% | needs a duration",
        "defaults.jdbc.idle-timeout = 1s | idle-timeout does not apply to JDBC",
        "defaults.http.cancel-grace = 1s | does not apply to HTTP",
        "destinations.a { match = \"jdbc:h2:mem:a\", retry.statuses = [503] } | does not apply to JDBC",
        "destinations.a { match = [a.test, \"jdbc:h2:mem:a\"] } | both HTTP and JDBC",
        "destinations.a { match = a.test, sql = select } | sql does not apply to HTTP",
        "destinations.a { match = \"jdbc:h2\", sql = \"count(\" } | not a regular expression: Unclosed group",
        "destinations.a { match = \"jdbc:h2\", sql = \"\\bfrom\" } | is a backspace",
        "destinations.a { match = \"jdbc:h2\", sql = \"\" } | needs a regular expression",
        "destinations { a { match = \"jdbc:h2\", sql = x }, b { match = \"jdbc:h2\", sql = x } } | both match",
        "destinations.\"jdbc:h2:mem:a\".sql = x | needs a match",
        "defaults.jdbc.retry.writes = maybe | expected true or false",
        "defaults.http.retry.writes = true | does not apply to HTTP",
        "destinations.a { match = [] } | at least one pattern",
        "destinations.a { deadline = 1s } | needs a match",
        "destinations.\"http://a.test\".deadline = 1s | needs a match",
        "destinations.other.breaker {} | share no breaker",
        "destinations { match = a.test } | not a destination",
        "destinations { a.match = a.test, b.match = \"A.TEST/\" } | b and a both match",
        "destinations.pay.example.com { match = a.test } | needs double quotes",
        "deadline = 1s | belongs under defaults.http",
        "defaults.deadline = 1s | belongs under defaults.http or defaults.jdbc",
        "defaults.http.match = a.test | belongs in a destination",
      })
  void contradictionsAreRefused(String hocon, String cause) {
    assertThatThrownBy(() -> Texts.settings(hocon))
        .hasMessageStartingWith("override:1: ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "dedline, deadline",
    "Deadline, deadline",
    "retries, retry",
    "timeout, deadline",
    "max-attempts, retry.max-attempts",
    "retry.maxAttempts, retry.max-attempts",
    "retry.attempts, retry.max-attempts",
    "retry.backof, retry.backoff",
    "circuit-breaker, breaker",
    "breaker.open_for, breaker.open-for",
    "bulkhead.max-concurrency, bulkhead.max-concurrent",
  })
  void anUnknownKeySuggestsTheNearest(String typed, String meant) {
    assertThatThrownBy(() -> Texts.http(typed + " = 1"))
        .hasMessage("override:2: unknown key \"" + typed + "\"; did you mean \"" + meant + "\"?");
  }

  @Test
  void theEffectiveSettingsReadBackAsThemselvesAndHoldNoPassword() throws Exception {
    String effective =
        Texts.settings(
                "defaults.http { retry {}, breaker { window-calls = 30, slow-call.over = 1s } }\n"
                    + "destinations.\"my db\" { match = \"jdbc:postgresql://app:hunter2@db/x?password=hunter2\", bulkhead {} }\n"
                    + "destinations.\"http://a.test:80\".deadline = 90s")
            .render();
    assertThat(effective)
        .contains("retry.max-attempts = 3", "deadline = 90s")
        .doesNotContain("hunter2");
    assertThat(Texts.settings(effective).render()).isEqualTo(effective);
  }
}
