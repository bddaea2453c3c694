package outrigger.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.config.schema.Protocol;

class AdviceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deadline = 2s, attempt-timeout = 1s, retry {} | attempts cannot all fit",
        "deadline = 11s, breaker {} | longer than the breaker's window",
        "breaker {} | never counts against the breaker",
        "deadline = 1s, bulkhead.max-wait = 1s | wait for a place",
        "deadline = 1s, retry.backoff.initial = 1s | wait before a retry",
        "deadline = 1s, breaker.slow-call.over = 2s | before it counts as slow",
        "deadline = 2s, attempt-timeout = 600ms, retry {}, breaker {}, bulkhead {} |",
        "deadline = 1m, breaker.window-calls = 50 |",
        "deadline = 1m, attempt-timeout = 1m |",
      })
  void settingsThatWorkAgainstEachOtherGetOneWarning(String policies, String cause)
      throws Exception {
    List<String> warnings =
        Warnings.of(Texts.settings("destinations.d { match = a.test, " + policies + " }"));
    assertThat(warnings).hasSize(cause == null ? 0 : 1).allMatch(each -> each.contains(cause));
  }

  @Test
  void whatComesOfTheDefaultsAloneIsSaidOnce() throws Exception {
    Settings settings =
        Texts.settings(
            "defaults.http { deadline = 1m, breaker {} }\n"
                + "destinations { a.match = a.test, b { match = b.test, deadline = 2m } }");
    assertThat(Warnings.of(settings))
        .extracting(each -> each.replaceFirst(": the .*", ""))
        .containsExactly("override:1: defaults.http", "override:2: b");
  }

  @Test
  void anExplanationHasTheValuesInForceAndTheirSources() throws Exception {
    Settings settings =
        Texts.settings(
            "mode = shadow\ndefaults.http.attempt-timeout = 5s\n"
                + "destinations.d { match = a.test, deadline = 1s, mode = enforce }");
    assertThat(Explanation.of(settings, "d", Protocol.HTTP))
        .extracting(value -> value.key + " " + value.text + " " + value.source)
        .contains(
            "mode shadow override:1",
            "deadline 1s override:3",
            "attempt-timeout 1s override:2 (defaults.http), fitted to deadline",
            "retry off built-in")
        .noneMatch(line -> line.startsWith("retry.") || line.startsWith("cancel-grace"));
  }
}
