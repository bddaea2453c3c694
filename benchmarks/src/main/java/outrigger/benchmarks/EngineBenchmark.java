package outrigger.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.Properties;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import outrigger.config.Layers;
import outrigger.config.Settings;
import outrigger.config.match.Address;
import outrigger.config.schema.Protocol;
import outrigger.engine.Admission;
import outrigger.engine.BlockingDriver;
import outrigger.engine.Call;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.engine.Engine;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.support.InternalErrors;
import outrigger.support.Log;

/** A healthy call that does nothing, through policies that all threads share. */
public class EngineBenchmark {
  private static final Object RESULT = new Object();

  @Benchmark
  public Step outrigger(SharedDestination shared, OwnCall own) {
    return call(shared.everyPolicy, own.call);
  }

  /**
   * Calls that follow each other as closely as these are only sampled for their latency, unless the
   * breaker judges slow calls. This is what a call costs when it reads the clock twice.
   */
  @Benchmark
  public Step outriggerTimingEveryCall(SharedDestination shared, OwnCall own) {
    return call(shared.withSlowCalls, own.call);
  }

  static Step call(Destination destination, Call call) {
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
    final Destination everyPolicy = destination("127.0.0.1", new Properties());
    final Destination withSlowCalls = destination("localhost", new Properties());
  }

  static Destination destination(String host, Properties properties) {
    Log log = new Log(System.err);
    Settings settings = Layers.load(Jars.SETTINGS, properties).settings();
    Destination web =
        new Destinations(Engine.start(log, new InternalErrors(log)), settings)
            .of(Address.http("http", host, 80, "/"), "GET");
    requireNonNull(web.policies().bulkhead, "the settings were not applied");
    return web;
  }

  /** Reused from call to call, as a JDBC connection's is. */
  @State(Scope.Thread)
  public static class OwnCall {
    final Call call = new Call(() -> null);

    @Setup
    public void reuse() {
      call.reuse();
    }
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
