package outrigger.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import outrigger.kit.Fork;
import outrigger.kit.Live;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** The base of the tests of the two commands. */
@Timeout(300)
abstract class Chaos {
  @TempDir Path folder;
  Server dependency;

  @BeforeEach
  void startDependency() throws IOException {
    dependency = new Server(false, Reply.answer(200, "a whole answer"));
  }

  @AfterEach
  void stopDependency() throws IOException {
    dependency.close();
  }

  static List<String> java(Class<?> main, Object... arguments) {
    List<String> words =
        new ArrayList<>(
            Arrays.asList(
                "--",
                Fork.tool("java"),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    Stream.of(arguments).map(String::valueOf).forEach(words::add);
    return words;
  }

  /** Takes the words after {@code chaos}, and then those that start the program. */
  Fork chaos(List<String> program, Object... words) throws Exception {
    List<Object> all = new ArrayList<>(Collections.singleton("chaos"));
    Collections.addAll(all, words);
    Collections.addAll(all, "--report", folder.resolve("out"));
    all.addAll(program);
    return Live.cli(all.toArray());
  }

  String read(String name) throws IOException {
    return new String(Files.readAllBytes(folder.resolve("out").resolve(name)), UTF_8);
  }

  /** The named members of each entry of that list in report.json. */
  List<String> reported(String list, String... members) throws IOException {
    return JsonParser.parseString(read("report.json"))
        .getAsJsonObject()
        .getAsJsonArray(list)
        .asList()
        .stream()
        .map(
            entry ->
                Stream.of(members)
                    .map(name -> entry.getAsJsonObject().get(name).getAsString())
                    .collect(Collectors.joining(" | ")))
        .collect(Collectors.toList());
  }

  Path experiment(String text) throws IOException {
    return Files.write(
        folder.resolve("outage.conf"), ("experiment {\n" + text + "\n}\n").getBytes(UTF_8));
  }
}
