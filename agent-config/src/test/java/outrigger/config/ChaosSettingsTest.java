package outrigger.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.config.read.Overrides;
import outrigger.config.schema.Protocol;

class ChaosSettingsTest {
  private static final String ARMED = "outrigger.chaos.enabled=true";

  @TempDir Path folder;

  private Layers load(String ofDestination, String... properties) throws IOException {
    return Texts.load(
        folder, "outrigger.destinations.d {\nmatch = a.test\n" + ofDestination + "\n}", properties);
  }

  private static Policies policies(Layers layers) {
    return layers.settings().policies("d", Protocol.HTTP);
  }

  @Test
  void aFaultNeedsChaosWhichNoOverrideCanEnable() throws Exception {
    assertThat(load("faults.hang {}").error())
        .contains("outrigger.conf:3: faults.hang needs chaos { enabled = true }");
    assertThat(load("faults.hang = off").error()).isEmpty();
    assertThat(load("faults.hang {}", ARMED).error()).isEmpty();
    assertThatThrownBy(() -> load("").with(Overrides.read("defaults.jdbc.faults.hang {}")))
        .hasMessageContaining("needs chaos");
    for (String text :
        Arrays.asList(
            "chaos.enabled = true",
            "chaos { seed = 1 }",
            "defaults.http.fallback.response.body-file = x")) {
      assertThatThrownBy(() -> Overrides.read(text))
          .hasMessageContaining("only the settings file or a property");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '\'',
      value = {
        "faults.delay {} | needs a time",
        "faults.drip {} | needs a speed",
        "faults.hnag {} | did you mean \"faults.hang\"",
        "faults.sql-error {} | does not apply to HTTP",
        "faults.cut.after = half | expected a size",
        "faults.cut.after = 3 parsecs | expected a size",
        "faults.status.code = 99 | from 200 to 599",
        "faults.hang.rate = 20 | % sign",
        "fallback {} | needs an answer",
        "fallback.response.body = [] | needs double quotes",
        "fallback.response.body-file = nowhere.json | no such file",
        "fallback.response { body = a, body-file = outrigger.conf } | not both",
        "fallback.response.headers.X = \"a\\nb\" | line break",
        "fallback.response.headers.Content-Length = 1 | cannot be set",
        "fallback.response.headers = none | must be a block"
      })
  void aMistakeIsNamedWithItsLine(String text, String cause) throws Exception {
    assertThat(load(text, ARMED).error()).contains("outrigger.conf:3: ", cause);
  }

  @Test
  void aFaultInTheFileIsTheSameUntilItsValuesChange() throws Exception {
    Layers first = load("faults.hang.first = 1", ARMED);
    Object identity = policies(first).faults.get(0).identity;
    assertThat(policies(load("deadline = 1s\nfaults.hang.first = 1", ARMED)).faults.get(0).identity)
        .isEqualTo(identity);
    assertThat(policies(load("faults.hang.first = 2", ARMED)).faults.get(0).identity)
        .isNotEqualTo(identity);
    Settings hidden = first.with(Overrides.read("d", "faults = off")).settings();
    assertThat(hidden.faults()).isEmpty();
    assertThat(hidden.faultsWritten())
        .extracting(fault -> fault.identity)
        .containsExactly(identity);
  }

  @Test
  void aBodyKeepsItsBytesAndItsFileIsWatched() throws Exception {
    assertThat(policies(load("fallback.response.body = \" é \"")).fallback.response.body)
        .isEqualTo(" é ".getBytes(UTF_8));
    byte[] bytes = {0, '\r', '\n', -1};
    Files.write(folder.resolve("empty.bin"), bytes);
    Layers layers = load("fallback.response.body-file = empty.bin");
    assertThat(policies(layers).fallback.response.body).isEqualTo(bytes);
    assertThat(
            policies(layers.with(Overrides.read("d", "fallback.response.body = x")))
                .fallback
                .response
                .body)
        .containsExactly('x');
    Files.write(folder.resolve("empty.bin"), new byte[9]);
    assertThat(layers.sources().haveChanged()).isTrue();
  }

  @Test
  void whatIsInForceReadsBackTheSame() throws Exception {
    String rendered =
        load(
                "faults { status { headers { Retry-After = 1, \"a.b\" = \"x: y\" }, body = \"{\\n}\" }, cut.after = 4KB }",
                ARMED)
            .settings()
            .render();
    assertThat(rendered).contains("faults.cut.after = 4000");
    assertThat(Texts.load(folder, "outrigger {\n" + rendered + "}").settings().render())
        .isEqualTo(rendered);
  }
}
