package outrigger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.kit.Fork;
import outrigger.kit.Live;

/** The commands that need no running agent. */
class FileCommandsIT {
  @TempDir Path folder;

  @Test
  void checkTellsMistakesFromWarnings() throws Exception {
    Path file = Fork.settings(folder, "defaults.http { deadline = 1m, breaker {} }");
    assertThat(Live.cli("check", file).out.get(0))
        .startsWith("warning: " + file + ":2: defaults.http");
    assertThat(Live.cli("check", file).status).isZero();
    assertThat(Live.cli("check", file, "--strict").status).isEqualTo(1);

    Fork bad = Live.cli("check", Fork.settings(folder, "defaults.http.dedline = 1m"));
    assertThat(bad.status).isEqualTo(1);
    assertThat(bad.err)
        .singleElement()
        .asString()
        .startsWith("outrigger: " + file + ":2: unknown key");
  }

  @Test
  void explainGivesTheWinnerAndItsValuesInMilliseconds() throws Exception {
    Path file =
        Fork.settings(
            folder,
            "defaults.http { deadline = 2s, retry.backoff.max = 1s }\n"
                + "destinations.pay { match = pay.invalid/v1, methods = POST }");

    Fork run =
        Live.cli(
            "explain",
            file,
            "https://me:hunter2@PAY.invalid/v1/x?k=hunter2",
            "--method",
            "post",
            "--json");

    JsonObject all = JsonParser.parseString(String.join("", run.out)).getAsJsonObject();
    JsonObject settings = all.getAsJsonObject("settings");
    assertThat(all.get("destination").getAsString()).isEqualTo("pay");
    assertThat(settings.get("deadline").getAsInt()).isEqualTo(2000);
    assertThat(settings.get("breaker").getAsString()).isEqualTo("off");
    assertThat(settings.getAsJsonObject("retry").get("backoff").toString())
        .isEqualTo("{\"initial\":100,\"multiplier\":2.0,\"max\":1000}");
    assertThat(Live.cli("explain", file, "https://me:hunter2@pay.invalid/v1").toString())
        .contains("https://pay.invalid:443 (discovered", file + ":2 (defaults.http)")
        .doesNotContain("hunter2");
    assertThat(Live.cli("explain", file, "pay.invalid").status).isEqualTo(2);
  }

  @Test
  void everyCommandHasHelpWithAnExampleAndCompletes() throws Exception {
    String script = String.join("\n", Live.cli("completion").out);
    List<String> commands =
        Live.cli("--help").out.stream()
            .filter(line -> line.matches("  [a-z]+  +[A-Z].*"))
            .map(line -> line.trim().split(" ")[0])
            .collect(Collectors.toList());

    assertThat(commands).hasSize(15);
    for (String command : commands) {
      assertThat(Live.cli(command, "--help").out).anyMatch(line -> line.startsWith("Example"));
      assertThat(script).contains("_picocli_outrigger_" + command + "()");
    }
    assertThat(Live.cli("stauts").toString()).contains("exit 2", "outrigger status");
  }
}
