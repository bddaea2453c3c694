package outrigger.benchmarks;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Times the same work in several JVMs that take turns in short bursts. A shared machine's speed
 * drifts by more than the agent costs, and JMH would measure each JVM at a different time.
 */
final class Relay {
  private static final int FORKS = Integer.getInteger("forks", 3);

  /**
   * The medians of the baseline and of what one rival adds to it, over all rounds of all forks. The
   * spread is half the range of the forks' own.
   */
  record Result(double base, double added, double spread, long addedBytes) {
    String addedNanos() {
      return String.format(Locale.ROOT, "%,.0f ± %,.0f", added, spread);
    }

    String addedIn(double unit) {
      return String.format(Locale.ROOT, "%.1f ± %.1f", added / unit, spread / unit);
    }
  }

  private record Burst(double nanos, double bytes) {}

  private Relay() {}

  /** For tuning, {@code -Donly} takes a regular expression. */
  static <T> List<T> chosen(Stream<T> subjects) {
    String wanted = System.getProperty("only", ".*");
    return subjects.filter(subject -> subject.toString().matches(wanted)).toList();
  }

  /**
   * Runs the contestants, each given as the end of its command line, and gives a result for each
   * rival.
   *
   * @param rounds how many are for warm-up, and then how many are measured
   */
  @SafeVarargs
  static List<Result> run(int rounds, List<String> baseline, List<String>... rivals)
      throws IOException, InterruptedException {
    List<List<String>> contestants = new ArrayList<>(List.of(baseline));
    for (List<String> rival : rivals) {
      contestants.add(rival);
    }
    List<List<List<Burst>>> forks = new ArrayList<>();
    for (int fork = 0; fork < FORKS; fork++) {
      forks.add(fork(contestants, rounds));
    }
    List<List<Burst>> all = forks.stream().flatMap(List::stream).toList();
    List<Result> results = new ArrayList<>();
    for (int i = 1; i < contestants.size(); i++) {
      int own = i;
      ToDoubleFunction<List<Burst>> added = round -> round.get(own).nanos() - round.get(0).nanos();
      DoubleSummaryStatistics byFork =
          forks.stream().mapToDouble(fork -> median(fork, added)).summaryStatistics();
      results.add(
          new Result(
              median(all, round -> round.get(0).nanos()),
              median(all, added),
              (byFork.getMax() - byFork.getMin()) / 2,
              Math.round(median(all, round -> round.get(own).bytes() - round.get(0).bytes()))));
    }
    return results;
  }

  private static List<List<Burst>> fork(List<List<String>> contestants, int rounds)
      throws IOException, InterruptedException {
    List<Process> processes = new ArrayList<>();
    try {
      for (List<String> contestant : contestants) {
        processes.add(start(contestant));
      }
      List<List<Burst>> measured = new ArrayList<>();
      for (int round = 0; round < 2 * rounds; round++) {
        Burst[] bursts = new Burst[processes.size()];
        for (int turn = 0; turn < bursts.length; turn++) {
          int next =
              round % 2 == 0 ? turn : bursts.length - 1 - turn; // so that none always follows
          bursts[next] = burst(processes.get(next));
        }
        measured.add(List.of(bursts));
      }
      for (Process process : processes) {
        process.outputWriter().close();
        check(process.waitFor() == 0);
      }
      return measured.subList(rounds, 2 * rounds);
    } finally {
      processes.forEach(Process::destroy);
    }
  }

  private static Process start(List<String> contestant) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(Jars.JAVA, "-cp", System.getProperty("java.class.path")));
    command.addAll(Jars.STEADY_HEAP);
    command.addAll(contestant);
    return new ProcessBuilder(command)
        .redirectError(ProcessBuilder.Redirect.appendTo(new File(Jars.TARGET + "relay.log")))
        .start();
  }

  private static Burst burst(Process process) throws IOException {
    process.outputWriter().append('\n').flush();
    String line = process.inputReader().readLine();
    check(line != null);
    String[] figures = requireNonNull(line).split(" ", -1);
    return new Burst(Double.parseDouble(figures[0]), Double.parseDouble(figures[1]));
  }

  private static void check(boolean ranWell) throws IOException {
    if (!ranWell) {
      throw new IOException("a contestant failed; see " + Jars.TARGET + "relay.log");
    }
  }

  private static double median(List<List<Burst>> rounds, ToDoubleFunction<List<Burst>> figure) {
    return rounds.stream().mapToDouble(figure).sorted().toArray()[rounds.size() / 2];
  }
}
