package outrigger.benchmarks;

import java.util.Properties;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import outrigger.config.schema.Protocol;
import outrigger.engine.Destination;
import outrigger.engine.Step;

/** The engine's healthy call, without and with the question that an adapter asks about faults. */
@State(Scope.Thread)
public class ChaosBenchmark {
  private final Destination unarmed = EngineBenchmark.destination("127.0.0.1", new Properties());
  private final Destination armed = armed();

  @Benchmark
  public Step neverAsking(EngineBenchmark.OwnCall own) {
    return EngineBenchmark.call(unarmed, own.call);
  }

  @Benchmark
  public Step armed(EngineBenchmark.OwnCall own) {
    if (armed.faults.injector(armed.policies(Protocol.HTTP)) != null) {
      throw new IllegalStateException("a fault is active");
    }
    return EngineBenchmark.call(armed, own.call);
  }

  private static Destination armed() {
    Properties properties = new Properties();
    properties.setProperty("outrigger.chaos.enabled", "true");
    return EngineBenchmark.destination("127.0.0.1", properties);
  }
}
