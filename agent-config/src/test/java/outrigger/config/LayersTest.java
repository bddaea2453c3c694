package outrigger.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.config.match.Address;
import outrigger.config.read.Overrides;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;

class LayersTest {
  private static final String VALID =
      "# Café\noutrigger {\n  destinations.a {\n    match = \"a.test\"\n    deadline = 2s\n    attempt-timeout = 1s\n  }\n}\n";

  @TempDir Path folder;

  private static long deadlineMillis(Layers layers) {
    assertThat(layers.error()).isEmpty();
    return NANOSECONDS.toMillis(layers.settings().policies("a", Protocol.HTTP).deadline);
  }

  @Test
  void laterLayersWinAndOverridesAddUpUntilCleared() throws Exception {
    Layers layers =
        Texts.load(folder, VALID, "outrigger.destinations.a.deadline=3s", "outrigger.strict=true");
    assertThat(deadlineMillis(layers)).isEqualTo(3000);

    layers =
        layers.with(Overrides.read("a", "deadline = 4s")).with(Overrides.read("a", "retry {}"));
    assertThat(deadlineMillis(layers)).isEqualTo(4000);
    assertThat(layers.overrides().render(0))
        .isEqualTo("destinations.a.deadline = 4s\ndestinations.a.retry = {}\n");
    assertThat(deadlineMillis(layers.withoutOverrides())).isEqualTo(3000);
  }

  @Test
  void anEmergencyOverrideIsNeverRefusedForAnAttemptTimeout() throws Exception {
    Layers layers =
        Texts.load(folder, VALID)
            .with(Overrides.read("a", "attempt-timeout = 900ms"))
            .with(Overrides.read("a", "deadline = 100ms"));
    assertThat(layers.settings().policies("a", Protocol.HTTP).attemptTimeout)
        .isEqualTo(MILLISECONDS.toNanos(100));
  }

  @Test
  void aPropertyMayHoldAUrlAListOrABlock() throws Exception {
    Layers layers =
        Texts.load(
            folder,
            "outrigger {}",
            "outrigger.destinations.a.match=https://a.test/v1",
            "outrigger.destinations.a.retry.methods=[GET, PUT]",
            "outrigger.destinations.a.retry.statuses=502, 503",
            "outrigger.destinations.a.breaker={}");
    assertThat(layers.settings().routes().find(Address.http("https", "a.test", -1, "/v1"), "GET"))
        .isEqualTo("a");
    assertThat(layers.settings().policies("a", Protocol.HTTP).retry.methods)
        .containsExactly("GET", "PUT");
    assertThat(layers.settings().policies("a", Protocol.HTTP).retry.statuses)
        .containsExactly(502, 503);
    assertThat(layers.settings().policies("a", Protocol.HTTP).breaker).isNotNull();
  }

  @Test
  void aBadPropertyIsNamed() throws Exception {
    assertThat(Texts.load(folder, VALID, "outrigger.defaults.http.deadline=2").error())
        .startsWith("-Doutrigger.defaults.http.deadline: deadline: expected a duration");
  }

  @Test
  void aFileAsPeopleSaveItGivesTheSameResult() throws Exception {
    assertThat(
            deadlineMillis(
                Texts.load(folder, "\uFEFF" + VALID.replace("\n", "\r\n").replace("  ", "\t"))))
        .isEqualTo(2000);
    assertThat(deadlineMillis(Texts.load(folder, VALID.replace(" = ", "\u00A0=\u00A0"))))
        .isEqualTo(2000);
    assertThat(deadlineMillis(Texts.load(folder, VALID.replace('\n', '\r')))).isEqualTo(2000);
    Path latin = Files.write(folder.resolve("my settings.txt"), VALID.getBytes(ISO_8859_1));
    assertThat(deadlineMillis(Layers.load(latin.toString(), new Properties()))).isEqualTo(2000);
  }

  @Test
  void aFileMayIncludeLocalFilesAndUseSubstitutions() throws Exception {
    Files.write(
        folder.resolve("part.conf"),
        "usual { match = a.test, deadline = ${SETTINGS_TEST_DEADLINE} }".getBytes(UTF_8));
    String file =
        "include \"part\"\ninclude \"absent.conf\"\noutrigger.destinations.a = ${usual} { retry {} }";
    assertThat(deadlineMillis(Texts.load(folder, file))).isEqualTo(7000);
  }

  @Test
  void aMistakeInAnIncludedFileNamesThatFile() throws Exception {
    Path part = Files.write(folder.resolve("part.conf"), "\nmax-discoverd = 3".getBytes(UTF_8));
    assertThat(Texts.load(folder, "outrigger { include \"part.conf\" }").error())
        .startsWith(part + ":2: unknown key");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "outrigger {~  defaults.http {~    dedline = 2s~  }~} | :3: unknown key \"dedline\"; did you mean \"deadline\"?",
        "outrigger {~  defaults.http.deadline = = 2s~} | :2: ",
        "outrigger {~  defaults.http.retry.max-attempts = ${SETTINGS_TEST_DEADLINE}~} | :2: retry.max-attempts: expected",
        "outrigger {~  defaults.http.deadline = ${NOT_SET_ANYWHERE}~} | :2: Could not resolve",
        "outrigger {~  destinations.a.match = https://a.test~} | double quotes",
        "outrigger {~  destinations.a.match = “a.test”~} | :2: match: expected a host",
        "outrigger { mode = off }~destinations {} | :2: destinations stands outside the outrigger",
        "outrigger {}~mode = off | :2: mode stands outside",
        "outrigger {}~outriger.mode = off | :2: unknown key \"outriger\"; did you mean \"outrigger\"?",
        "outrigger {~  defaults.http {~} | :3: Expecting close brace",
        "outrigger {~ defaults.http {~ retry {}~}~ | a } is missing",
        "outrigger {~~include required(\"gone\") } | :3: cannot include",
        "other { a = 1 } | :1: the file has no outrigger",
        "# nothing | :1: the file has no outrigger",
        "outrigger:~  defaults:~    http:~      deadline: 2s~ | :1: this is YAML",
        "---~# settings~outrigger:~  # all off~  mode: off~ | :1: this is YAML",
        "outrigger { include url(\"http://127.0.0.1/x.conf\") } | a URL cannot be included",
        "outrigger { include \"http://127.0.0.1/x.conf\" } | a URL cannot be included",
        "outrigger { include classpath(\"application.conf\") } | class path",
        "outrigger { include required(\"absent.conf\") } | no such file",
        "include \"outrigger.conf\" | include itself",
      })
  void aBadFileIsExplainedAndNoPolicyApplies(String content, String explanation) throws Exception {
    Layers layers =
        Texts.load(folder, content.replace('~', '\n'), "outrigger.defaults.http.deadline=1s");
    assertThat(layers.error())
        .startsWith(folder.resolve("outrigger.conf").toString())
        .contains(explanation);
    assertThat(layers.settings().policies("http://a.test:80", Protocol.HTTP).deadline).isZero();
  }

  @Test
  void theOffSwitchWorksWhateverStateTheFileIsIn() throws Exception {
    assertThat(Texts.load(folder, "{{", "outrigger.mode=off", "outrigger.junk=1").settings().mode())
        .isEqualTo(Mode.OFF);
  }

  @Test
  void whatIsNoSettingsFileIsNamed() throws Exception {
    assertThat(Layers.load(folder + "/absent.conf", new Properties()).error())
        .endsWith("absent.conf: no such file");
    assertThat(Layers.load(folder.toString(), new Properties()).error()).endsWith("not a file");
    Path wide = Files.write(folder.resolve("wide.conf"), VALID.getBytes(StandardCharsets.UTF_16));
    assertThat(Layers.load(wide.toString(), new Properties()).error()).endsWith("save it as UTF-8");
    assertThat(Texts.load(folder, String.join("", Collections.nCopies(600_000, "#\n"))).error())
        .endsWith("1 MB");
    assertThat(Texts.load(folder, String.join("", Collections.nCopies(100_000, "a{"))).error())
        .endsWith("nested over 50 levels deep");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "match = \"https://me:hunter2@a.test\"",
        "match = \"https://me:hunter2/x@a.test\"",
        "match = \"https://a.test/x?token=hunter2\"",
        "match = \"jdbc:postgresql://db:port/x?password=hunter2\"",
        "deadline = \"jdbc:h2:mem:a;PASSWORD=hunter2\"",
        "deadline = \"https://me:hunter2@a.test/?key=hunter2\"",
      })
  void noErrorShowsASecret(String line) throws Exception {
    assertThat(Texts.load(folder, "outrigger.destinations.a { " + line + " }").error())
        .isNotEmpty()
        .doesNotContain("hunter2");
  }

  @Test
  void anOverrideCannotReadFilesOrTheEnvironment() throws Exception {
    Path part = Files.write(folder.resolve("part.conf"), "mode = off".getBytes(UTF_8));
    for (String text :
        Arrays.asList("include file(\"" + part + "\")", "mode = ${PATH}", "mode = ${?PATH}")) {
      assertThatThrownBy(() -> Overrides.read(text)).hasMessageContaining("only the settings file");
    }
    assertThatThrownBy(
            () -> Overrides.read(Overrides.assignment(Keys.MODE, "off, max-discovered = 1")))
        .hasMessageContaining("expected enforce, shadow or off");
  }
}
