package outrigger.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.config.read.Overrides;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;

class ReloadTest {
  private static final String A = "outrigger.destinations.a { match = a.test, deadline = 2s }";

  @TempDir Path folder;

  private Layers saved(Layers layers, String content) throws IOException {
    Files.write(Paths.get(layers.file()), content.getBytes(UTF_8));
    return layers.with(new Reading(layers.file(), layers));
  }

  private static long seconds(Layers layers) {
    return NANOSECONDS.toSeconds(layers.settings().policies("a", Protocol.HTTP).deadline);
  }

  private static String times(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining());
  }

  @Test
  void overridesEndOneByOneAndUncoverWhatWasBeneath() throws Exception {
    Layers layers =
        Texts.load(folder, A)
            .with(Overrides.read("a", "deadline = 3s"))
            .with(Overrides.read("a", "deadline = 4s"), 200)
            .with(Overrides.read("a", "deadline = 5s"), 100);

    assertThat(Stream.of(99, 100, 200).map(now -> seconds(layers.withoutOverridesEndedBy(now))))
        .containsExactly(5L, 4L, 3L);
  }

  @Test
  void oneThatIsRenewedDoesNotPileUp() throws Exception {
    Layers layers = Texts.load(folder, A);
    for (int i = 1; i <= 1500; i++) {
      layers = layers.with(Overrides.read("a", "deadline = " + i + "s"), i);
    }
    assertThat(layers.overrides().render(0)).hasLineCount(1);
  }

  @Test
  void anOverrideWhoseDestinationHasGoneLiesDormantUntilItIsBack() throws Exception {
    Layers layers =
        Texts.load(folder, A).with(Overrides.read("destinations.a.deadline = 3s, mode = shadow"));

    layers = saved(layers, "outrigger {}");
    assertThat(layers.error()).isEmpty();
    assertThat(layers.dormant()).singleElement().asString().contains("a needs a match");
    assertThat(layers.settings().mode()).isEqualTo(Mode.SHADOW);

    layers = saved(layers.with(Overrides.read("max-discovered = 3")), A);
    assertThat(layers.dormant()).isEmpty();
    assertThat(seconds(layers)).isEqualTo(3);
  }

  @Test
  void anOverrideThatTiesWithTheNewFileTakesNoOtherWithIt() throws Exception {
    Layers layers =
        Texts.load(folder, A).with(Overrides.read("destinations.a.match = x.test, mode = off"));
    layers = saved(layers, A + "\noutrigger.destinations.b.match = x.test");
    assertThat(layers.dormant()).singleElement().asString().contains("both match");
    assertThat(layers.settings().mode()).isEqualTo(Mode.OFF);

    Layers tied = layers;
    assertThatThrownBy(() -> tied.with(Overrides.read("a", "deadline = 1s")))
        .hasMessageContaining("in the way");
  }

  @Test
  void anIncludeThatIsBeingWrittenTakesNothingAway() throws Exception {
    Path part = Files.write(folder.resolve("part.conf"), A.getBytes(UTF_8));
    String main = "include \"part\"\noutrigger {}";
    Layers layers = Texts.load(folder, main);
    Files.write(part, new byte[0]);
    layers = saved(layers, main);
    assertThat(layers.error()).contains("has been emptied");
    assertThat(seconds(layers)).isEqualTo(2);
  }

  @Test
  void aFileThatIsValidOnlyWithAnOverrideIsRefused() throws Exception {
    Layers layers = Texts.load(folder, A).with(Overrides.read("a", "match = b.test"));
    layers = saved(layers, "outrigger.destinations.a.deadline = 9s");
    assertThat(layers.error()).contains("needs a match");
    assertThat(seconds(layers.withoutOverrides())).isEqualTo(2);
  }

  @Test
  void everyBeginningOfAFileInBracesChangesNothing() throws Exception {
    Layers layers = Texts.load(folder, A);
    String next = "outrigger {\n  destinations.a { match = a.test, deadline = 30s }\n}";
    for (int length = 0; length < next.length(); length++) {
      assertThat(seconds(saved(layers, next.substring(0, length)))).isEqualTo(2);
    }
    assertThat(seconds(saved(layers, next))).isEqualTo(30);
  }

  @Test
  void anIncludeIsWatchedEvenWhileItIsAbsent() throws Exception {
    Layers layers = Texts.load(folder, "include \"local.conf\"\n" + A);
    assertThat(layers.sources().haveChanged()).isFalse();
    Files.write(folder.resolve("local.conf"), new byte[0]);
    assertThat(layers.sources().haveChanged()).isTrue();
  }

  @Test
  void eachLimitIsNamedAndWhatIsWithinItLoads() throws Exception {
    IntFunction<String> many =
        count ->
            "outrigger.destinations {\n"
                + times(count, i -> "d" + i + ".match = h" + i + "\n")
                + "}";
    assertThat(Texts.load(folder, many.apply(2001)).error())
        .endsWith(":1: there are over 2000 destinations");
    Layers full = Texts.load(folder, many.apply(2000));
    assertThat(full.settings().named()).hasSize(2000);
    assertThatThrownBy(() -> full.with(Overrides.read("more", "match = x")))
        .hasMessageContaining("over 2000");

    IntFunction<String> deep =
        count -> times(count, i -> "a {") + times(count, i -> "}") + "\n" + A;
    assertThat(Texts.load(folder, deep.apply(50)).error()).isEmpty();
    assertThat(Texts.load(folder, deep.apply(51)).error()).endsWith("over 50 levels deep");

    Files.write(folder.resolve("big.conf"), times(300_000, i -> "#\n").getBytes(UTF_8));
    assertThat(Texts.load(folder, "include \"big\"\ninclude \"big\"\n" + A).error())
        .endsWith("larger than 1 MB");
  }

  @Test
  void onlyTheFileOpensAPortAndItMustNameOne() throws Exception {
    assertThat(Texts.load(folder, "outrigger.prometheus.port = 9464").settings().prometheusPort())
        .isEqualTo(9464);
    assertThat(Texts.load(folder, "outrigger.prometheus {}").error()).contains("needs a port");
    assertThat(Texts.load(folder, "outrigger.prometheus { port = 1, host = \"a:1\" }").error())
        .contains("without a port");
    assertThatThrownBy(() -> Overrides.read("prometheus.host = a"))
        .hasMessageContaining("only the settings file");
  }
}
