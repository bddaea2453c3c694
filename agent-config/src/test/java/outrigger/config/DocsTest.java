package outrigger.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.config.experiment.Experiment;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** Keeps what users read in step with the declared keys. */
class DocsTest {
  private static final Path ROOT = Paths.get("..");

  @TempDir Path folder;

  @Test
  void theReferenceHasEveryKeyWithItsDefaultAndDescriptionAndNoOther() throws Exception {
    List<String> documented =
        Files.readAllLines(ROOT.resolve("docs/settings.md")).stream()
            .filter(line -> line.matches("\\| `[a-zA-Z.-]+` \\|.*\\|.*\\|.*\\|"))
            .collect(Collectors.toList());
    assertThat(documented)
        .containsExactlyElementsOf(
            Keys.all().stream().map(DocsTest::row).distinct().collect(Collectors.toList()));
  }

  @Test
  void everyExampleIsValid() throws Exception {
    List<String> examples = new ArrayList<>();
    for (File file :
        ROOT.resolve("examples").toFile().listFiles((dir, name) -> name.endsWith(".conf"))) {
      examples.add(read(file));
    }
    List<File> pages =
        new ArrayList<>(
            Arrays.asList(
                ROOT.resolve("docs").toFile().listFiles((dir, name) -> name.endsWith(".md"))));
    pages.add(ROOT.resolve("README.md").toFile());
    for (File page : pages) {
      Matcher block = Pattern.compile("(?s)```hocon\n(.*?)```").matcher(read(page));
      while (block.find()) {
        examples.add(block.group(1));
      }
    }
    assertThat(examples).hasSizeGreaterThan(2);
    for (String example : examples) {
      if (example.startsWith("experiment {")) {
        File file =
            Files.write(folder.resolve("experiment.conf"), example.getBytes(UTF_8)).toFile();
        assertThat(Experiment.read(file, Collections.singletonList("Timeouts")).phases)
            .isNotEmpty();
      } else {
        assertThat(Texts.load(folder, example).error()).as(example).isEmpty();
      }
    }
  }

  private static <T> String row(Key<T> key) {
    String value =
        key.scope() == Key.Scope.DESTINATION
            ? ""
            : "`" + key.type().render(key.defaultValue()) + "`";
    String only =
        !key.appliesTo(Protocol.JDBC) ? "HTTP" : key.appliesTo(Protocol.HTTP) ? "" : "JDBC";
    String path =
        key.path().replaceFirst("^faults\\.[a-z-]+\\.(rate|skip|first|for)$", "faults.KIND.$1");
    return ("| `"
            + path
            + "` | "
            + value
            + " | "
            + (path.contains("KIND") ? "" : only)
            + " | "
            + key.description()
            + " |")
        .replace("|  |", "| |")
        .replace("|  |", "| |");
  }

  private static String read(File file) throws IOException {
    return new String(Files.readAllBytes(file.toPath()), UTF_8);
  }
}
