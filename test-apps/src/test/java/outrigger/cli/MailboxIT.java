package outrigger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import outrigger.kit.Expect;
import outrigger.kit.Fork;
import outrigger.kit.Live;
import outrigger.kit.Versions;

/** The local channel. */
class MailboxIT {
  private final Live app = new Live(Fork.AGENT);
  private Path mailbox;

  MailboxIT() throws Exception {}

  @BeforeEach
  void findMailbox() throws Exception {
    app.command("calls");
    try (DirectoryStream<Path> found =
        Files.newDirectoryStream(Paths.get("/tmp"), "outrigger-" + app.pid + "-*")) {
      found.forEach(each -> mailbox = mailbox == null || isNewer(each) ? each : mailbox);
    }
  }

  private boolean isNewer(Path other) {
    return other.toFile().lastModified() > mailbox.toFile().lastModified();
  }

  @AfterEach
  void stop() throws Exception {
    app.close();
  }

  @Test
  void itIsTheOwnersAloneAndGoesWithTheJvm() throws Exception {
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(mailbox)))
        .isEqualTo("rwx------");
    app.close();
    assertThat(mailbox).doesNotExist();
  }

  @Test
  void itComesBackAfterACleanerHasRemovedIt() throws Exception {
    Files.delete(mailbox.resolve("lock"));
    mailbox.toFile().delete();
    assertThat(app.command("calls")).isEqualTo("No call is in flight.");
  }

  @Test
  void nothingIsObeyedInAFolderThatOthersCanEnter() throws Exception {
    Files.setPosixFilePermissions(mailbox, PosixFilePermissions.fromString("rwxrwxrwx"));
    Path request = mailbox.resolve("a.request");
    Files.write(
        request,
        "{type: AgentMXBean, name: '', method: setMode, arguments: [off]}".getBytes(UTF_8));

    JsonObject agent = app.status().getAsJsonObject("agent"); // through a new one elsewhere

    assertThat(agent.get("Mode").getAsString()).isEqualTo("enforce");
    Files.delete(request);
  }

  @Test
  void junkInItIsDroppedAndDoesNoHarm() throws Exception {
    Files.write(mailbox.resolve("a.request"), "[{".getBytes(UTF_8));
    Expect.eventually("it is dropped", () -> !Files.exists(mailbox.resolve("a.request")));
    assertThat(app.command("calls")).isEqualTo("No call is in flight.");
  }

  @Test
  void aBareRuntimeIsEnoughAtBothEnds() throws Exception {
    assumeTrue(Versions.java() > 8, "Java 8 has no modules");
    String jar = System.getProperty("agent.jar");
    try (Live bare =
        new Live("--limit-modules", "java.base,java.instrument,java.management", Fork.AGENT)) {
      assertThat(
              Fork.java(
                      "--limit-modules",
                      "java.base,java.instrument",
                      "-jar",
                      jar,
                      "status",
                      bare.pid)
                  .out)
          .contains("No call has been made yet.");
    }
    try (Live plain = new Live()) {
      assertThat(
              Fork.java(
                      "--limit-modules",
                      "java.base,java.instrument",
                      "-jar",
                      jar,
                      "attach",
                      plain.pid)
                  .err)
          .containsExactly("outrigger: attach needs a JDK, and this Java is only a runtime");
    }
  }
}
