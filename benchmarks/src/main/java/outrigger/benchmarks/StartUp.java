package outrigger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * Times whole runs of {@link TinyProgram}, with each agent in turn so that all see the same noise.
 */
final class StartUp {
  private static final int ROUNDS = 11;

  /** It must contact nothing: no exporter, and no look for a cloud's metadata service. */
  private static final List<String> OPEN_TELEMETRY =
      List.of(
          "-javaagent:" + Jars.TARGET + "opentelemetry-javaagent.jar",
          "-Dotel.traces.exporter=none",
          "-Dotel.metrics.exporter=none",
          "-Dotel.logs.exporter=none",
          "-Dotel.resource.providers.aws.enabled=false",
          "-Dotel.resource.providers.gcp.enabled=false",
          "-Dotel.resource.providers.azure.enabled=false",
          "-Dotel.resource.providers.cloudfoundry.enabled=false");

  private record Run(double millis, double megabytes) {}

  private StartUp() {}

  static void compare(Report report) throws IOException, InterruptedException {
    List<Run> none = new ArrayList<>();
    List<Run> ours = new ArrayList<>();
    List<Run> peer = new ArrayList<>();
    HttpServer server = serve();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort();
      for (int round = 0; round < ROUNDS; round++) {
        none.add(run(List.of(), url));
        ours.add(run(List.of(Jars.PROTECTING, "-Doutrigger.strict=true"), url));
        peer.add(run(OPEN_TELEMETRY, url));
      }
    } finally {
      server.stop(0);
    }
    Run base = median(none);
    report.table("Start-up", "ms", "peak MB", "added ms", "added MB");
    row(report, "no agent", base, base);
    Run addedByUs = row(report, "outrigger", median(ours), base);
    Run addedByPeer = row(report, "OpenTelemetry", median(peer), base);
    report.target(
        "Start-up, added ms: 1/10 of what OpenTelemetry adds",
        addedByUs.millis(),
        addedByPeer.millis() / 10);
    report.target("Start-up, added MB", addedByUs.megabytes(), 20);
  }

  /** Prints a row, and gives what it adds to the base. */
  private static Run row(Report report, String name, Run run, Run base) {
    Run added = new Run(run.millis() - base.millis(), run.megabytes() - base.megabytes());
    report.row(name, run.millis(), run.megabytes(), added.millis(), added.megabytes());
    return added;
  }

  private static HttpServer serve() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 2);
          exchange.getResponseBody().write("ok".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    return server;
  }

  private static Run run(List<String> flags, String url) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Jars.JAVA);
    command.addAll(flags);
    String classPath = Jars.TARGET + "classes" + File.pathSeparator + Jars.TARGET + "lib/h2.jar";
    command.addAll(List.of("-cp", classPath, TinyProgram.class.getName(), url));
    File errors = new File(Jars.TARGET + "start-up.log");

    long start = System.nanoTime();
    Process process = new ProcessBuilder(command).redirectError(errors).start();
    String peak = new String(process.getInputStream().readAllBytes(), UTF_8).trim();
    int status = process.waitFor();
    double millis = (System.nanoTime() - start) / 1e6;
    if (status != 0 || Files.readString(errors.toPath()).contains("outrigger: internal error")) {
      throw new IllegalStateException("the program failed; see " + errors);
    }
    return new Run(millis, Long.parseLong(peak) / 1024.0);
  }

  private static Run median(List<Run> runs) {
    return new Run(
        runs.stream().mapToDouble(Run::millis).sorted().toArray()[ROUNDS / 2],
        runs.stream().mapToDouble(Run::megabytes).sorted().toArray()[ROUNDS / 2]);
  }
}
