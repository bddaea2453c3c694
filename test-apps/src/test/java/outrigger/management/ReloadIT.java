package outrigger.management;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.kit.Expect;
import outrigger.kit.Fork;
import outrigger.kit.Live;

/** Saving the file under a running application. */
class ReloadIT {
  private static final String DEP = "Destination,name=dep";

  @TempDir Path folder;
  private Live app;

  @AfterEach
  void stop() throws Exception {
    app.close();
  }

  private static Path save(Path file, String policies) throws IOException {
    return Files.write(
        file,
        ("outrigger.destinations.dep { match = d.invalid, " + policies + " }").getBytes(UTF_8));
  }

  private void awaitDeadline(int millis) {
    Expect.eventually("it applies", () -> app.attribute(DEP, "DeadlineMillis").equals("" + millis));
  }

  @Test
  void aFileAppliesOnceItExistsAndABrokenOneChangesNothing() throws Exception {
    Path file = Files.createDirectory(folder.resolve("my files")).resolve("a.conf");
    app = new Live(Fork.AGENT + "=" + file);
    save(file, "deadline = 1s");
    awaitDeadline(1000);
    app.command("breaker", "dep", "open");
    app.command("set", "destinations.dep.retry.max-attempts = 7");

    Files.write(file, "outrigger.destinations.dep { match = d.inv".getBytes(UTF_8));
    Expect.eventually(
        "it is refused", () -> app.attribute("Agent", "ConfigError").contains("a.conf:1"));
    assertThat(app.attribute(DEP, "DeadlineMillis")).isEqualTo("1000");

    Files.move(save(folder.resolve("new"), "deadline = 2s"), file, StandardCopyOption.ATOMIC_MOVE);
    awaitDeadline(2000);
    assertThat(app.attribute("Agent", "ConfigError")).isEmpty();
    assertThat(app.attribute(DEP, "BreakerState")).isEqualTo("FORCED_OPEN");
    assertThat(app.attribute(DEP, "MaxAttempts")).isEqualTo("7");
    assertThat(app.log()).containsOnlyOnce("settings unchanged");
  }

  @Test
  void soDoesOneBehindASwappedLinkWithTheSameSizeAndTime() throws Exception {
    for (int seconds : new int[] {1, 2}) {
      Path version = Files.createDirectory(folder.resolve("v" + seconds)).resolve("a.conf");
      Files.setLastModifiedTime(
          save(version, "deadline = " + seconds + "s"), FileTime.fromMillis(0));
    }
    Path data = Files.createSymbolicLink(folder.resolve("data"), Paths.get("v1"));
    app = new Live(Fork.AGENT + "=" + data.resolve("a.conf"));
    awaitDeadline(1000);

    Path next = Files.createSymbolicLink(folder.resolve("next"), Paths.get("v2"));
    Files.move(next, data, StandardCopyOption.ATOMIC_MOVE);

    awaitDeadline(2000);
  }
}
