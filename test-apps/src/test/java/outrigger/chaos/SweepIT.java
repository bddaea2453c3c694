package outrigger.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ConnectException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Fork;
import outrigger.kit.Listener;
import outrigger.kit.Versions;

class SweepIT extends Chaos {
  private static final String BOOKS =
      "jdbc:h2:mem:books;DB_CLOSE_DELAY=-1;INIT=create table if not exists payment (n int)";

  private Fork sweep(List<String> program, Object... options) throws Exception {
    return chaos(
        program,
        Stream.concat(Stream.of("sweep", "--patience", "2s"), Stream.of(options)).toArray());
  }

  @Test
  void findsEachFlawOfABatchProgramAndItsSuggestionsCureThem() throws Exception {
    List<String> program = java(Jobs.Careless.class, dependency.url());
    Fork run = sweep(program);
    assertThat(run.status).as("%s", run).isOne();
    assertThat(run.out.get(0)).contains("writes included");
    assertThat(reported("findings", "flaw", "request"))
        .containsExactlyInAnyOrder(
            "hangs | GET /prices",
            "hangs | POST /orders",
            "repeats-write | POST /orders",
            "retries-without-backoff | GET /prices",
            "accepts-cut-body | GET /prices");
    assertThat(reported("findings", "frame"))
        .allMatch(
            frame -> frame.matches("outrigger.chaos.Jobs.Careless.(main|fetch).Jobs.java:\\d+."));
    assertThat(run + read("report.json") + read("junit.xml") + read("report.html"))
        .doesNotContain("s3cret");

    Path cure = Files.move(folder.resolve("out/suggested.conf"), folder.resolve("cure.conf"));
    run = sweep(program, "--config", cure);
    assertThat(run.status).as("%s", run).isZero();
    assertThat(reported("findings", "cured")).hasSize(5).containsOnly("true");
  }

  @Test
  void findsNothingInItsCarefulTwinAlthoughEveryFaultFired() throws Exception {
    Fork run = sweep(java(Jobs.Careful.class, dependency.url()));
    assertThat(run.status).as("%s", run).isZero();
    assertThat(reported("findings", "flaw")).isEmpty();
    assertThat(reported("checks", "result")).containsOnly("passed");
    assertThat(reported("checks", "name").stream().map(name -> name.split(" ")[0]).distinct())
        .containsExactlyInAnyOrder(
            "delay", "refuse", "unknown-host", "status", "drip", "cut", "lose-reply", "hang");
  }

  @Test
  void findsTheFlawsOfAProgramOnADatabase() throws Exception {

    assertThat(sweep(java(Jobs.Bookkeeper.class, BOOKS)).status).isOne();
    assertThat(reported("findings", "flaw", "request"))
        .containsExactlyInAnyOrder(
            "repeats-write | statement",
            "hangs | statement",
            "retries-without-backoff | connect",
            "retries-without-backoff | statement");
  }

  @Test
  void findsNothingInACarefulProgramOnADatabase() throws Exception {
    Fork run = sweep(java(Jobs.CarefulBookkeeper.class, BOOKS));
    assertThat(run.status).as("%s", run).isZero();
    assertThat(reported("checks", "result")).containsOnly("passed");
  }

  @Test
  void findsARepeatFromAnotherLineAndACarelessReadAfterACarefulOne() throws Exception {
    sweep(java(Jobs.Patchy.class, dependency.url()));
    assertThat(reported("findings", "flaw", "request"))
        .contains("repeats-write | POST /orders", "accepts-cut-body | GET /second")
        .doesNotContain("accepts-cut-body | GET /first");
  }

  @ParameterizedTest
  @ValueSource(strings = {"leaks", "closes"})
  void findsAServerThatDoesNotRecover(String habit) throws Exception {
    int port = Listener.freePort();
    Fork run =
        sweep(
            java(Storefront.class, port, dependency.url(), habit),
            "--load",
            "http://127.0.0.1:" + port);
    assertThat(reported("findings", "flaw"))
        .as("%s", run)
        .isEqualTo(
            habit.equals("leaks")
                ? Collections.singletonList("does-not-recover")
                : Collections.emptyList());
    assertThatThrownBy(() -> new Socket("127.0.0.1", port).close())
        .as("the server has been ended")
        .isInstanceOf(ConnectException.class);
  }

  @Test
  void findsThatAntHangsAndAcceptsACutDownload() throws Exception {
    String task =
        "<get src='" + dependency.url() + "/file' dest='" + folder.resolve("file") + "'/>";
    Path build =
        Files.write(
            folder.resolve("build.xml"), ("<project>" + task + "</project>").getBytes(UTF_8));
    Fork run =
        sweep(
            Arrays.asList(
                "--",
                Fork.tool("java"),
                "-cp",
                Fork.classPath(Versions.jars("ant")),
                "org.apache.tools.ant.Main",
                "-f",
                build.toString()));
    assertThat(reported("findings", "flaw")).as("%s", run).contains("hangs");
    assertThat(reported("findings", "frame"))
        .allMatch(frame -> frame.startsWith("org.apache.tools.ant.taskdefs.Get$GetThread."));
    if (Versions.java() == 17) {
      assertThat(reported("findings", "flaw")).contains("accepts-cut-body");
    }
  }

  @Test
  void aProgramThatCannotBeSweptIsExplained() throws Exception {
    assertThat(sweep(Arrays.asList("--", Fork.tool("java"), "-version")).err)
        .singleElement()
        .asString()
        .contains("no HTTP or JDBC call");
    assertThat(sweep(Arrays.asList("--", "no-such-program")).err)
        .singleElement()
        .asString()
        .contains("cannot run no-such-program");
    assertThat(sweep(java(Jobs.Careful.class, "http://127.0.0.1:" + Listener.freePort())).err)
        .singleElement()
        .asString()
        .contains("with no fault", "exit status 1");
    assertThat(
            sweep(
                    java(Storefront.class, Listener.freePort(), dependency.url(), "closes"),
                    "--start-timeout",
                    "3s")
                .err)
        .singleElement()
        .asString()
        .contains("--load");
  }
}
