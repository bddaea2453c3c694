package outrigger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Times what an operator does to a JVM with many busy destinations, and what it costs when idle.
 */
final class Scale {
  private static final int DESTINATIONS = 1000;
  private static final int ROUNDS = 7;
  private static final int IDLE_SECONDS = 30;
  private static final Path FILE = Path.of(Jars.TARGET, "scale.conf");

  private final Report report;
  private final String url = "http://127.0.0.1:" + Origin.start() + "/service";
  private final int metricsPort;

  Scale(Report report) throws IOException {
    this.report = report;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      metricsPort = free.getLocalPort();
    }
  }

  void compare() throws Exception {
    save(1);
    Process app =
        new ProcessBuilder(
                Jars.JAVA,
                Jars.WATCHING + "=" + FILE,
                "-cp",
                Jars.TARGET + "classes",
                Crowded.class.getName(),
                url,
                String.valueOf(DESTINATIONS))
            .redirectError(new File(Jars.TARGET + "scale.log"))
            .start();
    try (BufferedReader answers = app.inputReader()) {
      answers.readLine();
      report.table("1,000 destinations", "ms, first", "ms, median", "ms, slowest");
      String pid = String.valueOf(app.pid());
      measure("status", 1000, round -> timeCommand("status", pid));
      measure("status --json", 1000, round -> timeCommand("status", pid, "--json"));
      measure("A scrape", 1000, round -> timeScrape());
      measure(
          "A reload",
          200,
          round -> {
            save(round + 2);
            app.getOutputStream().write('r');
            app.getOutputStream().flush();
            return Long.parseLong(answers.readLine());
          });
      measureIdle(app);
    } finally {
      app.destroy();
    }
    compareLookups();
  }

  private void compareLookups() throws Exception {
    Map<String, Jmh.Score> scores = Jmh.run(LookupBenchmark.class, 1);
    report.table("Lookup, by", "ns, among 10", "ns, among 1,000");
    for (LookupBenchmark.Apart by : LookupBenchmark.Apart.values()) {
      Jmh.Score few = requireNonNull(scores.get(by + " 10"));
      Jmh.Score many = requireNonNull(scores.get(by + " 1000"));
      report.row(by, few, many);
      report.target(
          by + " lookup among 1,000, ns: 1.5 times that among 10", many.nanos(), 1.5 * few.nanos());
    }
  }

  private interface Timed {
    long nanos(int round) throws Exception;
  }

  private void measure(String name, double mostMillis, Timed work) throws Exception {
    double[] millis = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      Thread.sleep(700 + 37L * round); // until the agent polls at its idle rate, in any phase
      millis[round] = work.nanos(round) / 1e6;
    }
    double first = millis[0];
    Arrays.sort(millis);
    report.row(name, first, millis[ROUNDS / 2], millis[ROUNDS - 1]);
    report.target(name + ", slowest ms", millis[ROUNDS - 1], mostMillis);
  }

  /** Only the agent's own threads, by the scheduler's count of nanoseconds. */
  private void measureIdle(Process app) throws IOException, InterruptedException {
    Thread.sleep(Duration.ofSeconds(IDLE_SECONDS / 3).toMillis());
    long before = timeOfAgentsThreads(app);
    Thread.sleep(Duration.ofSeconds(IDLE_SECONDS).toMillis());
    double percent = (timeOfAgentsThreads(app) - before) / 1e7 / IDLE_SECONDS;
    report.row("Idle, % of a core", "", String.format(Locale.ROOT, "%.2f", percent), "");
  }

  private static long timeOfAgentsThreads(Process app) throws IOException {
    long sum = 0;
    try (DirectoryStream<Path> threads =
        Files.newDirectoryStream(Path.of("/proc/" + app.pid() + "/task"))) {
      for (Path thread : threads) {
        if (Files.readString(thread.resolve("comm")).matches("outrigger-(keep|comm|watch).*\n")) {
          sum += Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ", -1)[0]);
        }
      }
    }
    return sum;
  }

  private static long timeCommand(String... words) throws IOException, InterruptedException {
    ProcessBuilder command = new ProcessBuilder(Jars.JAVA, "-jar", Jars.AGENT);
    command.command().addAll(List.of(words));
    long start = System.nanoTime();
    Process process = command.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0 || !output.contains("service999")) {
      throw new IllegalStateException(output);
    }
    return System.nanoTime() - start;
  }

  private long timeScrape() throws IOException {
    long start = System.nanoTime();
    try (InputStream in =
        URI.create("http://127.0.0.1:" + metricsPort + "/metrics").toURL().openStream()) {
      byte[] body = in.readAllBytes();
      long nanos = System.nanoTime() - start;
      if (!new String(body, UTF_8)
          .contains("outrigger_calls_total{destination=\"service999\"} 5.0")) {
        throw new IllegalStateException("the calls were not counted");
      }
      return nanos;
    }
  }

  private void save(int deadlineSeconds) throws IOException {
    StringBuilder text =
        new StringBuilder(
            "outrigger {\n  prometheus.port = " + metricsPort + "\n  destinations {\n");
    for (int i = 0; i < DESTINATIONS; i++) {
      text.append(
          String.format(
              Locale.ROOT,
              "    service%d { match = \"%s%d\", deadline = %ds, retry {}, breaker {}, bulkhead.max-concurrent = 20 }%n",
              i,
              url,
              i,
              deadlineSeconds));
    }
    Files.writeString(FILE, text + "  }\n}\n");
  }
}
