package outrigger.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs JMH in the one way that its figures are taken. */
final class Jmh {
  private Jmh() {}

  /** The mean time of an operation with its 99.9% confidence, and the whole bytes it allocates. */
  record Score(double nanos, double error, long bytes) {
    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%,.0f ± %,.0f", nanos, error);
    }
  }

  /** Gives the scores by their parameters, or else by method. */
  static Map<String, Score> run(Class<?> benchmark, int threads) throws RunnerException {
    List<String> flags = new ArrayList<>(Jars.STEADY_HEAP);
    flags.add("-Dcsp.sentinel.log.dir=" + Jars.TARGET + "sentinel");
    Options options =
        new OptionsBuilder()
            .include(Pattern.quote(benchmark.getName()))
            .mode(Mode.AverageTime)
            .timeUnit(NANOSECONDS)
            .threads(threads)
            .forks(3)
            .warmupIterations(4)
            .warmupTime(TimeValue.seconds(1))
            .measurementIterations(4)
            .measurementTime(TimeValue.seconds(1))
            .addProfiler(GCProfiler.class)
            .jvmArgs(flags.toArray(String[]::new))
            .shouldFailOnError(true)
            .output(Jars.TARGET + "jmh.log")
            .build();
    Map<String, Score> scores = new TreeMap<>();
    for (RunResult run : new Runner(options).run()) {
      Result<?> time = run.getPrimaryResult();
      Result<?> allocation = requireNonNull(run.getSecondaryResults().get("gc.alloc.rate.norm"));
      scores.put(
          nameOf(run.getParams(), time.getLabel()),
          new Score(time.getScore(), time.getScoreError(), Math.round(allocation.getScore())));
    }
    return scores;
  }

  private static String nameOf(BenchmarkParams parameters, String method) {
    Collection<String> keys = parameters.getParamsKeys();
    return keys.isEmpty()
        ? method
        : keys.stream().map(parameters::getParam).collect(Collectors.joining(" "));
  }
}
