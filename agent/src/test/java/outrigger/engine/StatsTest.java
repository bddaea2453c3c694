package outrigger.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import outrigger.engine.stats.Counter;
import outrigger.engine.stats.Stats;

class StatsTest {
  private final World world = new World("");
  private final Stats stats = world.destination.stats();

  @Test
  void percentilesAndTheFailureRateCoverTheLastMinute() {
    for (int i = 1; i <= 200; i++) {
      Caller caller = world.start();
      world.pass(i);
      caller.call.attemptEnded(i % 4 == 0 ? Outcome.FAILURE : Outcome.SUCCESS);
    }
    assertThat(stats.latencyMillis(50)).isCloseTo(100, within(3.0));
    assertThat(stats.latencyMillis(99)).isCloseTo(198, within(6.0));
    assertThat(stats.failurePercent()).isEqualTo(25);

    world.pass(60_000);
    assertThat(Arrays.asList(stats.latencyMillis(50), stats.failurePercent())).containsOnly(0.0);
    assertThat(world.count(Counter.CALLS)).isEqualTo(200);
  }

  @Test
  void samplingBackToBackCallsKeepsCountersExactAndRatesTrue() {
    Caller caller = new Caller(world.destination);
    Random random = new Random(3);
    for (int i = 0; i < 100_000; i++) {
      caller.start(Admission.REQUIRED);
      world.parkUntil(
          world.now() + (i % 50 == 7 ? MILLISECONDS.toNanos(1) : 2000 + random.nextInt(500)));
      caller.call.attemptEnded(i % 10 == 0 ? Outcome.FAILURE : Outcome.SUCCESS);
    }
    assertThat(world.count(Counter.SUCCESSES)).isEqualTo(90_000);
    assertThat(stats.failurePercent()).isCloseTo(10, within(0.5));
    assertThat(stats.latencyMillis(97)).isEqualTo(0.002);
    assertThat(stats.latencyMillis(99)).isCloseTo(1, within(0.04));
  }

  @Test
  void resettingStartsFromZero() {
    world.calls(3, Outcome.FAILURE);
    world.destination.resetCounters();
    world.calls(1, Outcome.SUCCESS);
    assertThat(world.count(Counter.CALLS)).isEqualTo(1);
    assertThat(stats.failurePercent()).isZero();
  }
}
