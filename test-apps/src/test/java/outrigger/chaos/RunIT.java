package outrigger.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import javax.xml.parsers.DocumentBuilderFactory;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import outrigger.kit.Expect;
import outrigger.kit.Fork;
import outrigger.kit.Listener;
import outrigger.kit.Live;
import outrigger.kit.Resident;

class RunIT extends Chaos {
  private static final List<String> NO_PROGRAM = Collections.emptyList();

  @Test
  void takesAServerThroughItsPhases() throws Exception {
    int port = Listener.freePort();
    Fork.settings(
        folder,
        "destinations.stock { match = \""
            + dependency.url()
            + "\", deadline = 1s, breaker.open-for = 1m, fallback.response {} }");
    Path file =
        experiment(
            "config = outrigger.conf, load { url = \"http://127.0.0.1:"
                + port
                + "\", rate = 20 }\nphases = [\n"
                + "{ name = steady, for = 1s, expect.destinations.stock { FaultsInjected = 0, BreakerState = closed } }\n"
                + "{ name = outage, for = 3s, destinations.stock.faults.hang {}\n"
                + "  expect { responses { success-rate = 100%, max = \">= 1s\" }, destinations.stock { Timeouts = \">= 5\", BreakerState = OPEN } } }]\n"
                + "expect.responses.errors = 0");
    Fork run = chaos(java(Storefront.class, port, dependency.url(), "closes"), "run", file);
    assertThat(run.status).as("%s", run).isZero();
    assertThat(run.out)
        .contains("Phase 2 of 2, outage: 3s of hang on stock", "Passed: 8 checks hold.");
    assertThat(reported("phases", "name", "faults"))
        .containsExactly("steady | false", "outage | true");
    assertThat(read("report.json")).contains("\"OPEN\"");
  }

  @Test
  void failsForAnUnmetExpectationAndForAFaultThatNeverFired() throws Exception {
    Path file =
        experiment(
            "phases = [{ for = 1m, defaults.http.faults.status.first = 1, defaults.jdbc.faults.hang {} }]\nexpect { exit-status = 4, destinations.\""
                + dependency.url()
                + "\".Calls = 3 }");
    Fork run = chaos(java(Jobs.Careful.class, dependency.url()), "run", file);
    assertThat(run.status).isOne();
    assertThat(reported("checks", "result", "name", "detail"))
        .containsExactly(
            "failed | hang on defaults.jdbc fires | It never fired. The program called "
                + dependency.url()
                + ".",
            "failed | exit-status = 4 | It was 0.",
            "passed | status on defaults.http fires | It fired once.",
            "passed | " + dependency.url() + ".Calls = 3 | It was 3.");
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("out/junit.xml").toFile())
            .getDocumentElement();
    assertThat(Arrays.asList(suite.getAttribute("tests"), suite.getAttribute("failures")))
        .containsExactly("4", "2");
    assertThat(suite.getElementsByTagName("failure").getLength()).isEqualTo(2);
  }

  @Test
  void aProgramThatStillHangsAtTheEndHasNoExitStatus() throws Exception {
    Path file =
        experiment("phases = [{ for = 3s, defaults.http.faults.hang {} }], expect.exit-status = 0");
    assertThat(chaos(java(Jobs.Careless.class, dependency.url()), "run", file).status).isOne();
    assertThat(reported("checks", "name", "detail"))
        .contains("exit-status = 0 | The program was still running.");
  }

  @Test
  void aBadExperimentStartsNothing() throws Exception {
    Path file = experiment("phases = [{\nfor = 1s\ndestinations.pay.faults.hang {} }]");
    Fork run = chaos(java(Jobs.Careful.class, dependency.url()), "run", file);
    assertThat(run.status).isOne();
    assertThat(run.err)
        .singleElement()
        .asString()
        .contains(file + ":4: destination pay needs a match");
    assertThat(dependency.hits()).isEmpty();
    assertThat(chaos(NO_PROGRAM, "run", file).status).isEqualTo(2);
  }

  @Test
  void aRunningJvmMustBeArmedByItsOwner() throws Exception {
    Path file = experiment("phases = [{ for = 1s, defaults.http.faults.status {} }]");
    try (Live jvm = new Live()) {
      jvm.attach();
      assertThat(chaos(NO_PROGRAM, "run", file, "--pid", jvm.pid).err)
          .singleElement()
          .asString()
          .contains(file + ":2: ", "attach --chaos");
      jvm.command("attach", "--chaos");
      Future<Fork> run =
          Expect.inBackground(() -> chaos(NO_PROGRAM, "run", file, "--pid", jvm.pid));
      while (!run.isDone()) {
        jvm.get(dependency.url());
      }
      assertThat(run.get().status).as("%s", run.get()).isZero();
      assertThat(jvm.attribute("Agent", "Overrides")).isEmpty();
      jvm.command("detach");
      jvm.awaitNothingOfTheAgent();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFaultsGoHoweverTheRunnerEnds(boolean killed) throws Exception {
    Path file = experiment("phases = [{ for = 1h, defaults.http.faults.hang {} }]");
    try (Live jvm = new Live(Fork.AGENT, "-Doutrigger.chaos.enabled=true")) {
      Process runner = runner(file.toString(), "--pid", jvm.pid);
      try {
        Expect.eventually("the fault is on", () -> jvm.log().contains("fault hang started"));
        Future<String> call = jvm.start(Resident.class, "get", dependency.url());
        Expect.eventually("it hangs", () -> jvm.command("calls").contains("GET /"));
        assertThat(killed ? runner.destroyForcibly().waitFor() : interrupt(runner)).isNotZero();
        assertThat(Expect.result(call)).isEqualTo("200");
        assertThat(jvm.attribute("Agent", "Overrides")).isEmpty();
      } finally {
        runner.destroyForcibly();
      }
    }
  }

  @Test
  void aProgramDoesNotOutliveARunnerThatIsKilled() throws Exception {
    int port = Listener.freePort();
    List<String> words = java(Storefront.class, port, dependency.url(), "closes");
    words.add(0, experiment("phases = [{ for = 1h }]").toString());
    Process runner = runner(words.toArray(new String[0]));
    Callable<Boolean> listens =
        () -> catchThrowable(() -> new Socket("127.0.0.1", port).close()) == null;
    try {
      Awaitility.await().atMost(Duration.ofMinutes(1)).until(listens);
    } finally {
      runner.destroyForcibly();
    }
    Expect.eventually("the program has ended", () -> !listens.call());
  }

  private Process runner(String... words) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Fork.tool("java"), "-jar", System.getProperty("agent.jar"), "chaos", "run");
    Collections.addAll(builder.command(), words);
    return builder
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("runner.log").toFile())
        .start();
  }

  private static int interrupt(Process runner) throws InterruptedException {
    runner.destroy();
    return runner.waitFor();
  }
}
