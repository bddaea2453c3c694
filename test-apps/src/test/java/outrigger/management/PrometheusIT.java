package outrigger.management;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.http.Response;
import outrigger.kit.Expect;
import outrigger.kit.Fork;
import outrigger.kit.Listener;
import outrigger.kit.Live;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** The metrics endpoint. */
class PrometheusIT {
  @TempDir Path folder;
  private final Server server = new Server(false, Reply.after(30, Reply.ok()));
  private final int port = Listener.freePort();
  private Live app;

  PrometheusIT() throws IOException {}

  @AfterEach
  void stop() throws Exception {
    server.close();
    app.close();
  }

  private String ask(String request) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write((request + " HTTP/1.1\r\nHost: x\r\n\r\n").getBytes(UTF_8));
      return Response.rest(socket.getInputStream());
    }
  }

  private void serve() throws Exception {
    String odd = "destinations.\"a\\\"b\\nc\".match = \"" + server.url() + "\"";
    app = new Live();
    app.attach(
        Fork.settings(folder, "chaos.enabled = true, prometheus.port = " + port + "\n" + odd));
    Expect.eventually("it listens", () -> app.log().contains("serving /metrics"));
  }

  @Test
  void itServesCountersAndHistogramsWhileAnotherClientStalls() throws Exception {
    serve();
    app.get(server.url());
    String label = "{destination=\"a\\\"b\\nc\"";

    try (Socket stalled = new Socket(InetAddress.getLoopbackAddress(), port)) {
      stalled.getOutputStream().write('G');
      assertThat(ask("GET /metrics").split("\n"))
          .contains(
              "outrigger_calls_total" + label + "} 1.0",
              "outrigger_breaker_state" + label + ",state=\"closed\"} 1.0",
              "outrigger_call_duration_seconds_bucket" + label + ",le=\"0.025\"} 0",
              "outrigger_call_duration_seconds_bucket" + label + ",le=\"10.0\"} 1");
    }
    assertThat(ask("GET /")).startsWith("HTTP/1.1 404");
    assertThat(ask("POST /metrics")).startsWith("HTTP/1.1 405");

    app.command("detach");
    app.awaitNothingOfTheAgent();
    assertThatThrownBy(() -> ask("GET /metrics")).isInstanceOf(ConnectException.class);
  }

  @Test
  void theExamplesAndTheManualNameOnlyWhatItServes() throws Exception {
    serve();
    String served = ask("GET /metrics");
    for (String file :
        Arrays.asList(
            "examples/grafana-dashboard.json",
            "examples/prometheus-alerts.yml",
            "docs/monitoring.md")) {
      Matcher name =
          Pattern.compile("outrigger_\\w+")
              .matcher(new String(Files.readAllBytes(Paths.get("..", file)), UTF_8));
      assertThat(name.find()).as(file).isTrue();
      do {
        assertThat(served).containsPattern(" " + name.group() + " |\n" + name.group() + "[{ ]");
      } while (name.find());
    }
  }

  @Test
  void aPortThatIsTakenIsSaidOnceAndUsedWhenItComesFree() throws Exception {
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      app = new Live(Fork.agentWith(folder, "prometheus.port = " + taken.getLocalPort()));
      Expect.eventually("it complains", () -> app.log().contains("cannot serve"));
    }
    Expect.eventually("it listens", () -> app.log().contains("serving /metrics"));
    assertThat(app.log()).containsOnlyOnce("cannot serve");
  }
}
