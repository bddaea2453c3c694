package outrigger.benchmarks;

import outrigger.config.match.Address;
import outrigger.engine.Admission;
import org.openjdk.jmh.annotations.Benchmark;
import outrigger.engine.BlockingDriver;
import outrigger.engine.Call;
import java.util.concurrent.Callable;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.engine.Engine;
import outrigger.support.InternalErrors;
import outrigger.config.Layers;
import outrigger.support.Log;
import outrigger.engine.Outcome;
import org.openjdk.jmh.annotations.Param;
import java.util.Properties;
import outrigger.config.schema.Protocol;
import outrigger.config.Settings;
import org.openjdk.jmh.annotations.Setup;
import outrigger.engine.Step;
import static java.util.Objects.requireNonNull;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A healthy call that does nothing, through policies that all threads share. */
public class EngineBenchmark {
  private static final Object RESULT = new Object();

  @Benchmark
  public Step outrigger(SharedDestination shared, OwnCall own) {
    Destination destination = shared.destination;
    Call call = own.call;
    Step step = call.start(destination, destination.policies(Protocol.HTTP), Admission.REQUIRED);
    if (BlockingDriver.await(call, step) != Step.RUN || call.stopAlarm()) {
      throw new IllegalStateException("the call is not healthy");
    }
    return BlockingDriver.await(call, call.attemptEnded(Outcome.SUCCESS));
  }

  @Benchmark
  public Object peer(SharedPeer shared) throws Exception {
    return shared.guarded.call();
  }

  /** A destination with a deadline, a breaker, a bulkhead and retry, on the real engine. */
  @State(Scope.Benchmark)
  public static class SharedDestination {
    final Destination destination = protectedDestination();

    private static Destination protectedDestination() {
      Log log = new Log(System.err);
      Settings settings = Layers.load(Jars.SETTINGS, new Properties()).settings();
      Destination web =
          new Destinations(Engine.start(log, new InternalErrors(log)), settings)
              .of(Address.http("http", "127.0.0.1", 80, "/"), "GET");
      requireNonNull(web.policies().bulkhead, "the settings were not applied");
      return web;
    }
  }

  /** Reused from call to call, as a JDBC connection's is. */
  @State(Scope.Thread)
  public static class OwnCall {
    final Call call = new Call(() -> null);
  }

  /** One peer's policies around the same nothing. */
  @State(Scope.Benchmark)
  @SuppressWarnings("NullAway.Init")
  public static class SharedPeer {
    @Param Peer peer;
    Callable<Object> guarded;

    @Setup
    public void build() {
      guarded = peer.guard(() -> RESULT);
    }
  }
}
