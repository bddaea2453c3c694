package outrigger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.kit.Expect;
import outrigger.kit.Fork;
import outrigger.kit.Listener;
import outrigger.kit.Live;
import outrigger.kit.Reply;
import outrigger.kit.Resident;
import outrigger.kit.Server;

/** The commands on a running agent. */
class CommandsIT {
  @TempDir Path folder;
  private final Server server = new Server(false, Reply.ok());
  private Live app;

  CommandsIT() throws IOException {}

  @AfterEach
  void stop() throws Exception {
    server.close();
    app.close();
  }

  private void start(String policies, String... flags) throws Exception {
    String agent =
        Fork.agentWith(
            folder, "destinations.dep { match = \"" + server.url() + "\"\n" + policies + "}");
    app = new Live(Stream.concat(Stream.of(agent), Stream.of(flags)).toArray(String[]::new));
  }

  private static void fails(int status, String message, Object... words) throws Exception {
    Fork run = Live.cli(words);
    assertThat(run.status).as("%s", run).isEqualTo(status);
    assertThat(run.err.get(0)).startsWith("outrigger: ").contains(message);
  }

  @Test
  void theFirstHour() throws Exception {
    app = new Live();
    assertThat(Live.cli("ps").out)
        .anyMatch(line -> line.matches(" *" + app.pid + " +no .*Resident"));
    fails(1, "has no agent", "status", app.pid);

    assertThat(app.command("attach")).endsWith("with no settings file.");
    assertThat(Live.cli("ps").out).anyMatch(line -> line.matches(" *" + app.pid + " +yes .*"));
    for (int i = 0; i < 100; i++) {
      app.get(server.url());
    }
    String draft = app.command("suggest");
    assertThat(draft).contains("No timeout of its own: outrigger.kit.Resident.get(");
    Path file = Files.write(folder.resolve("my draft.conf"), draft.getBytes(UTF_8));
    assertThat(Live.cli("check", file, "--strict").status).isZero();

    assertThat(app.command("attach", file)).contains("already in", "mode shadow");
    server.script(Reply.hang());
    Future<String> stuck = app.start(Resident.class, "get", server.url());
    Expect.eventually("it would be late", () -> app.command("status").contains("1 late"));
    assertThat(stuck).isNotDone();

    Files.write(file, draft.replace("mode = shadow", "mode = enforce").getBytes(UTF_8));
    Expect.eventually("it enforces", () -> app.command("status").contains("mode enforce"));
    assertThat(app.get(server.url())).contains("deadline");
  }

  @Test
  void threeInTheMorning() throws Exception {
    app = new Live(Fork.AGENT);
    server.script(Reply.hang());
    Future<String> stuck = app.start(Resident.class, "get", server.url() + "/pay?token=s3cret");
    server.awaitHits(1);

    assertThat(app.command("calls"))
        .contains(server.url(), "request-1", "Resident.get(Resident.java:")
        .doesNotContain("s3cret");
    assertThat(app.command("abort", "--older-than", "1h")).isEqualTo("Aborted 0 calls.");
    assertThat(app.command("abort", "--older-than", "0", "--destination", server.url()))
        .isEqualTo("Aborted 1 call.");
    assertThat(Expect.result(stuck)).contains("SocketTimeoutException", "aborted");

    assertThat(app.command("set", "defaults.http.deadline = 200ms", "--for", "8h"))
        .contains("# ends in 7h 59m");
    assertThat(app.get(server.url())).contains("deadline of 200ms");
    server.script(Reply.after(300, Reply.ok()));
    assertThat(app.command("set", "mode=off")).contains("Nothing is enforced");
    assertThat(app.get(server.url())).isEqualTo("200");
    app.command("unset");
    assertThat(app.status().getAsJsonObject("agent").get("Overrides").getAsString()).isEmpty();
    assertThat(app.command("detach")).isEqualTo("Detached.");
    assertThat(Live.cli("ps").out).anyMatch(line -> line.matches(" *" + app.pid + " +no .*"));
  }

  @Test
  void anOverrideEndsByItself() throws Exception {
    start("deadline = 5s");
    assertThat(app.command("set", "destinations.dep.deadline = 1s", "--for", "1s")).contains("1s");
    Expect.eventually("it ends", () -> app.log().contains("override ended"));
    assertThat(app.attribute("Destination,name=dep", "DeadlineMillis")).isEqualTo("5000");
  }

  @Test
  void statusAndTopHaveNoColourInAPipeAndKeepNamesAsText() throws Exception {
    start("");
    app.command("set", "destinations.\"@|red x|@\\u001b[2J\".match = x.invalid");
    app.command("breaker", "dep", "open");
    assertThat(app.get(server.url())).contains("rejected by the breaker");

    for (String shown :
        Arrays.asList(
            app.command("status"), app.command("top", "--frames", 1, "--every", "10ms"))) {
      assertThat(shown).contains("FORCED_OPEN", "@|red x|@?[2J").doesNotContain("\u001b");
    }
    JsonObject dep = app.status().getAsJsonObject("destinations").getAsJsonObject("dep");
    assertThat(dep.get("RejectedByBreaker").getAsInt()).isEqualTo(1);
    assertThat(dep.get("SecondsForcedOpen").getAsDouble()).isPositive();
  }

  @Test
  void mistakesAreSentences() throws Exception {
    start("");
    fails(2, "a PID is a number", "status", "shop");
    fails(2, "missing HOCON", "set", app.pid);
    fails(2, "put the settings in quotes", "set", app.pid, "mode", "=", "off");
    fails(2, "a duration with a unit", "abort", app.pid, "--older-than", "5");
    fails(2, "open, close or reset", "breaker", app.pid, "dep", "shut");
    fails(1, "no destination named nobody", "breaker", app.pid, "nobody", "open");
    fails(1, "did you mean \"deadline\"", "set", app.pid, "defaults.http.dedline=1s");
    fails(1, "only the settings file", "set", app.pid, "prometheus.port=9464");
    fails(1, "no such file", "attach", app.pid, folder.resolve("absent.conf"));
    Path broken = Files.write(folder.resolve("broken.conf"), "outrigger {".getBytes(UTF_8));
    fails(1, "broken.conf:1", "attach", app.pid, broken);
    assertThat(app.attribute("Agent", "ConfigFile")).endsWith("outrigger.conf");
  }

  @Test
  void aBadFileAtAnAttachEndsNoJvmHoweverStrict() throws Exception {
    app = new Live("-Doutrigger.strict=true");
    fails(1, "only watching", "attach", app.pid, Fork.settings(folder, "mode = on"));
    assertThat(app.get(server.url())).isEqualTo("200");
  }

  @Test
  void aProcessThatIsNoJvmGetsNoSignal() throws Exception {
    app = new Live();
    Process shell = new ProcessBuilder("sh", "-c", "echo $$; read line").start();
    try {
      String pid =
          new BufferedReader(new InputStreamReader(shell.getInputStream(), UTF_8)).readLine();
      fails(1, "JVM", "attach", pid);
      assertThat(shell.waitFor(200, MILLISECONDS)).isFalse();
    } finally {
      shell.destroy();
    }
  }

  @Test
  void theSameCommandsWorkThroughJmx() throws Exception {
    int port = Listener.freePort();
    String jmx = "-Dcom.sun.management.jmxremote.";
    start(
        "",
        jmx + "port=" + port,
        jmx + "host=127.0.0.1",
        jmx + "authenticate=false",
        jmx + "ssl=false",
        "-Djava.rmi.server.hostname=127.0.0.1");
    String at = "--jmx=127.0.0.1:" + port;

    assertThat(Live.cli("breaker", at, "dep", "open").out)
        .containsExactly("The breaker is FORCED_OPEN.");
    assertThat(Live.cli("status", at).out).anyMatch(line -> line.matches("dep +FORCED_OPEN.*"));
    fails(1, "expected enforce", "set", at, "mode=of");
    fails(1, "no destination named", "abort", at, "--older-than=1s", "--destination=x");
    assertThat(Live.cli("detach", at).out).containsExactly("Detached.");
    fails(1, "has no agent", "calls", at);
    app.close();
    fails(1, "cannot connect", "calls", at);
  }
}
