package outrigger.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.config.experiment.Expectation;
import outrigger.config.experiment.Experiment;
import outrigger.config.experiment.Phase;

class ExperimentTest {
  @TempDir Path folder;

  private Experiment read(String text) throws Exception {
    return Experiment.read(
        Files.write(folder.resolve("outage.conf"), text.getBytes(UTF_8)).toFile(),
        Arrays.asList("Calls", "Timeouts"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '\'',
      value = {
        "phases = [] | from 1 to 100 phases",
        "phases { for = 1s } | must be a list",
        "phases = [{ name = a }] | for is missing",
        "phases = [{ for = 5 }] | a duration with a unit",
        "phases = [{ for = 7h }] | last over 6h",
        "phase = [] | did you mean \"phases\"",
        "phases = [{ for = 1s, defaults.http.faults.hung {} }] | did you mean \"faults.hang\"",
        "phases = [{ for = 1s, expect.destinations.a.Timeout = 1 }] | did you mean \"Timeouts\"",
        "phases = [{ for = 1s, expect.destinations.a.Calls = many }] | a whole number",
        "phases = [{ for = 1s, expect.destinations.a.BreakerState = \"> OPEN\" }] | expected one of",
        "phases = [{ for = 1s, expect.responses.errors = 0 }] | without a load",
        "phases = [{ for = 1s, expect.exit-status = 0 }] | the experiment",
        "phases = [{ for = 1s }], load.url = \"ftp://a\" | expected a URL",
        "phases = [{ for = 1s }], load { url = \"http://a\", rate = 0 } | from 1 to 1000",
        "phases = [{ for = 1h }], load { url = \"http://a\", rate = 999 } | over 1000000 requests",
        "phases = [{ for = 1s }], config = gone.conf | no such file"
      })
  void aMistakeIsNamedWithItsLine(String text, String cause) {
    assertThatThrownBy(() -> read("experiment {\n" + text + "\n}"))
        .hasMessageContainingAll("outage.conf:2: ", cause);
  }

  @ParameterizedTest
  @CsvSource({
    "< 1s, true, false, false",
    "<=1000ms, true, true, false",
    "1 s, false, true, false",
    "== 1s, false, true, false",
    "!= 1s, true, false, true",
    ">= 1s, false, true, true",
    "> 1s, false, false, true"
  })
  void comparesAsItReads(String text, boolean below, boolean at, boolean above) throws Exception {
    Expectation expectation =
        read("experiment { load.url = \"http://a\", phases = [{ for = 1s }], expect.responses.p99 = \""
                + text
                + "\" }")
            .expectations
            .get(0);
    assertThat(Stream.of(999, 1000, 1001).map(expectation::holdsFor))
        .containsExactly(below, at, above);
  }

  @Test
  void aFaultLastsForItsPhaseUnlessItSaysOtherwise() throws Exception {
    Phase phase =
        read("\uFEFFexperiment {\r\n\tphases = [{ for = 1h, destinations.\"a.b\".faults { hang {}, refuse.for = 1s } }]\r\n}")
            .phases
            .get(0);
    assertThat(phase.settings())
        .contains("destinations.\"a.b\".faults.hang.for = 3630s", "refuse.for = 1s")
        .doesNotContain("refuse.for = 3630s");
    assertThat(phase.faults)
        .extracting(Object::toString)
        .containsExactly("hang on a.b", "refuse on a.b");
  }
}
