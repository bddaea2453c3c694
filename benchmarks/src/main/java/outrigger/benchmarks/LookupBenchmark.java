package outrigger.benchmarks;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import outrigger.config.Settings;
import outrigger.config.match.Address;
import outrigger.config.read.Overrides;
import outrigger.config.read.SettingsException;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.engine.Engine;
import outrigger.support.InternalErrors;
import outrigger.support.Log;

/** Finds the destination of a call, for each destination in turn. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init")
public class LookupBenchmark {
  /** What tells the destinations apart. */
  public enum Apart {
    HOST,
    PATH,
    PORT
  }

  @Param Apart by;

  @Param({"10", "1000"})
  int count;

  private final List<URI> calls = new ArrayList<>();
  private Destinations destinations;
  private int next;

  @Setup
  public void build() throws SettingsException {
    StringBuilder hocon = new StringBuilder();
    for (int i = 1000; i < 1000 + count; i++) {
      String match =
          switch (by) {
            case HOST -> "https://service" + i + ".example.com/v1/orders";
            case PATH -> "https://gateway.example.com/v1/service" + i;
            case PORT -> "https://gateway.example.com:" + i + "/v1/orders";
          };
      hocon.append("destinations.d" + i + ".match = \"" + match + "\"\n");
      calls.add(URI.create(match + "/17"));
    }
    Log log = new Log(System.err);
    Settings settings = new Settings(Overrides.read(hocon.toString()));
    destinations = new Destinations(Engine.start(log, new InternalErrors(log)), settings);
    if (!lookUp().name().equals("d1001")) {
      throw new IllegalStateException("the calls do not match");
    }
  }

  @Benchmark
  public Destination lookUp() {
    next = next + 1 == count ? 0 : next + 1;
    URI call = calls.get(next);
    return destinations.of(
        Address.http(call.getScheme(), call.getHost(), call.getPort(), call.getRawPath()), "GET");
  }
}
