package outrigger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.util.List;
import java.util.Map;

/** Runs the comparisons and prints them as Markdown. It exits with 1 if a target is missed. */
public final class Main {
  private static final List<String> PARTS =
      List.of("engine", "chaos", "query", "rows", "http", "download", "scale", "start-up");

  private Main() {}

  public static void main(String[] arguments) throws Exception {
    List<String> parts = arguments.length == 0 ? PARTS : List.of(arguments);
    if (!PARTS.containsAll(parts)) {
      System.err.println("Usage: benchmarks/run [" + String.join("] [", PARTS) + "]");
      System.exit(2);
    }
    Report report = new Report(System.out);
    System.setOut(new PrintStream(Jars.TARGET + "peers.log", UTF_8)); // Sentinel talks as it starts
    for (String part : parts) {
      switch (part) {
        case "engine" -> engine(report);
        case "chaos" -> chaos(report);
        case "query" -> new Jdbc(report).compareQueries();
        case "rows" -> new Jdbc(report).compareRows();
        case "http" -> new Http(report).compareCalls();
        case "download" -> new Http(report).compareDownloads();
        case "scale" -> new Scale(report).compare();
        default -> StartUp.compare(report);
      }
    }
    System.exit(report.printTargets() ? 0 : 1);
  }

  private static void engine(Report report) throws Exception {
    Map<String, Jmh.Score> one = Jmh.run(EngineBenchmark.class, 1);
    Map<String, Jmh.Score> two = Jmh.run(EngineBenchmark.class, 2);
    report.table("Healthy call", "ns, 1 thread", "ns, 2 threads", "bytes");
    one.forEach((name, score) -> report.row(name, score, score(two, name), score.bytes()));

    double fastestWithTimeout =
        Math.min(score(one, "FAILSAFE").nanos(), score(one, "RESILIENCE4J_TIME_LIMITER").nanos());
    Jmh.Score ours = score(one, "outrigger");
    report.target(
        "Engine, ns: 1/15 of the fastest peer with a timeout",
        ours.nanos(),
        fastestWithTimeout / 15);
    report.target("Engine, bytes", (double) ours.bytes(), 0);
    report.target(
        "Engine on two threads, ns: half of resilience4j without a timeout",
        score(two, "outrigger").nanos(),
        score(two, "RESILIENCE4J").nanos() / 2);
  }

  private static void chaos(Report report) throws Exception {
    Map<String, Jmh.Score> scores = Jmh.run(ChaosBenchmark.class, 1);
    report.table("Chaos", "ns", "bytes");
    scores.forEach((name, score) -> report.row(name, score, score.bytes()));
    Jmh.Score armed = score(scores, "armed");
    Jmh.Score plain = score(scores, "neverAsking");
    report.target(
        "Armed chaos, added ns", armed.nanos() - plain.nanos(), armed.error() + plain.error(), 5);
  }

  private static Jmh.Score score(Map<String, Jmh.Score> scores, String name) {
    return requireNonNull(scores.get(name), name);
  }
}
