package outrigger.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import outrigger.kit.Fork;
import outrigger.kit.Reply;
import outrigger.kit.Reply.Framing;
import outrigger.kit.Server;
import outrigger.kit.Versions;

/** A real program that we did not write: Apache Ant's get task. */
class AntIT {
  @TempDir Path folder;

  private Fork download(Server server, String policies) throws Exception {
    String task =
        "<get src='" + server.url() + "/file' dest='" + folder.resolve("file") + "' retries='1'/>";
    Path build =
        Files.write(
            folder.resolve("build.xml"), ("<project>" + task + "</project>").getBytes(UTF_8));
    return Fork.java(
        Fork.agentWith(folder, "defaults.http { " + policies + " }"),
        "-cp",
        Fork.classPath(Versions.jars("ant")),
        "org.apache.tools.ant.Main",
        "-f",
        build.toString());
  }

  @Test
  void ridesOutTwo503s() throws Exception {
    try (Server server =
        new Server(false, Reply.status(503), Reply.status(503), Reply.answer(200, "the file"))) {
      assertThat(download(server, "").status).as("without retry").isEqualTo(1);
      server.script(Reply.status(503), Reply.status(503), Reply.answer(200, "the file"));
      assertThat(download(server, "retry {}").status).isZero();
      assertThat(folder.resolve("file")).hasContent("the file");
    }
  }

  @ParameterizedTest
  @EnumSource(Framing.class)
  void isFreedFromADrippingDownloadWithAnErrorAndNoShortFile(Framing framing) throws Exception {
    try (Server server = new Server(false, Reply.drip(200, framing, 100_000))) {
      Fork run = download(server, "deadline = 1s");
      assertThat(run.status).isEqualTo(1);
      assertThat(run.err)
          .anyMatch(
              line -> line.contains("SocketTimeoutException") && line.contains("deadline of 1s"));
      assertThat(folder.resolve("file")).doesNotExist();
    }
  }
}
