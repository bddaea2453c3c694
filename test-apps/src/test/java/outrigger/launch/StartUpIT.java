package outrigger.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.kit.Fork;
import outrigger.kit.Reply;
import outrigger.kit.Server;
import outrigger.kit.Versions;

class StartUpIT {
  private static final String GET = Programs.Get.class.getName();
  private static final String ATTRIBUTES = Programs.Attributes.class.getName();

  @TempDir Path folder;

  private final Server server = new Server(false, Reply.status(503), Reply.ok());
  private final String classPath = Fork.classPath();

  StartUpIT() throws IOException {}

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void itPrintsOneLineOnStandardErrorAndLetsTheJvmEnd() throws Exception {
    Fork run =
        Fork.java(
            Fork.agentWith(folder, "defaults.http { deadline = 1h, retry {} }"),
            "-cp",
            classPath,
            GET,
            server.url());
    assertThat(run.out).containsExactly("200");
    assertThat(run.err)
        .singleElement()
        .asString()
        .matches("outrigger: version \\d\\S*, mode enforce, settings from .*outrigger.conf");
  }

  @Test
  void withNoSettingsItOnlyWatches() throws Exception {
    Fork run = Fork.java(Fork.AGENT, "-cp", classPath, GET, server.url());
    assertThat(run.out).containsExactly("503");
    assertThat(run.err).singleElement().asString().endsWith("no settings file");
  }

  @Test
  void theFileMayComeFromTheEnvironmentAndAPropertyWinsOverIt() throws Exception {
    Path file =
        Files.write(
            Files.createDirectory(folder.resolve("my files")).resolve("a.conf"),
            "outrigger.defaults.http.retry {}".getBytes(UTF_8));
    server.script(Reply.status(503));
    Fork.java(
        Collections.singletonMap("OUTRIGGER_CONFIG", file.toString()),
        Fork.AGENT,
        "-Doutrigger.defaults.http.retry.max-attempts=2",
        "-cp",
        classPath,
        GET,
        server.url());
    assertThat(server.hits()).hasSize(2);
  }

  @Test
  void aBadFileIsNamedAndTheApplicationStartsUnlessStrict() throws Exception {
    String agent = Fork.agentWith(folder, "defaults.http.dedline = 1s");
    String error =
        folder.resolve("outrigger.conf")
            + ":2: unknown key \"dedline\"; did you mean \"deadline\"?";
    Fork lenient = Fork.java(agent, "-cp", classPath, ATTRIBUTES, "ConfigError");
    assertThat(lenient.out).containsExactly(error);
    assertThat(lenient.err).hasSize(2).startsWith("outrigger: " + error);

    Fork strict = Fork.java(agent, "-Doutrigger.strict=true", "-cp", classPath, ATTRIBUTES, "Mode");
    assertThat(strict.status).isEqualTo(1);
    assertThat(strict.out).isEmpty();
  }

  @Test
  void anApplicationKeepsTheLogManagerAndServerBuilderThatItSetsInMain() throws Exception {
    Fork run =
        Fork.java(
            Fork.agentWith(folder, "destinations.a.match = a.invalid"),
            "-cp",
            classPath,
            Programs.OwnManagers.class.getName());
    assertThat(run.out).containsExactly("OwnLogManager", "own", "enforce");
  }

  @Test
  void itsLibrariesAreInvisibleAndTheApplicationsHoconIsNotRead() throws Exception {
    Files.write(folder.resolve("application.conf"), "outrigger.mode = off".getBytes(UTF_8));
    String agent = Fork.agentWith(folder, "");
    String withOwnConfig = Fork.classPath(Versions.jars("config-1.3")[0], folder.toFile());
    Fork run =
        Fork.java(
            agent,
            "-cp",
            withOwnConfig,
            Programs.Finds.class.getName(),
            "com.typesafe.config.Config",
            "net.bytebuddy.jar.asm.ClassReader",
            "outrigger.Agent");
    assertThat(run.out).containsExactly("config-1.3.4.jar", "absent", "absent");
    assertThat(Fork.java(agent, "-cp", withOwnConfig, ATTRIBUTES, "Mode").out)
        .containsExactly("enforce");
  }

  @Test
  void aRenamedCopyWorksAndASecondAgentStandsAside() throws Exception {
    Path copy =
        Files.copy(Paths.get(System.getProperty("agent.jar")), folder.resolve("some name.jar"));
    Fork run =
        Fork.java(
            "-javaagent:" + copy,
            Fork.AGENT,
            "-Doutrigger.defaults.http.retry=on",
            "-cp",
            classPath,
            GET,
            server.url());
    assertThat(run.out).containsExactly("200");
    assertThat(run.err).hasSize(2).last().asString().contains("more than once");
  }

  @Test
  void itNeedsNoModuleBeyondTheBase() throws Exception {
    assumeTrue(Versions.java() > 8, "Java 8 has no modules");
    Fork run =
        Fork.java(
            "--limit-modules",
            "java.base,java.instrument",
            Fork.agentWith(folder, "defaults.http.retry {}"),
            "-cp",
            classPath,
            GET,
            server.url());
    assertThat(run.out).containsExactly("200");
  }

  @Test
  void whereItCannotStartTheApplicationStillDoes() throws Exception {
    assumeTrue(Versions.java() < 24, "the security manager is gone");
    Fork run = Fork.java("-Djava.security.manager", Fork.AGENT, "-cp", classPath, GET);
    assertThat(run.status).isZero();
    assertThat(run.err).anyMatch(line -> line.startsWith("outrigger: cannot start"));
  }
}
