package outrigger.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.breaker.History;

class HistoryTest {
  @Test
  void anOutageLastsFromTheOpeningUntilTheBreakerIsClosedAgain() {
    World world = new World("breaker { consecutive-failures = 1, open-for = 10s, probes = 1 }");
    world.pass(89_999);
    world.calls(1, Outcome.FAILURE);
    world.pass(14_999); // nobody looks when the open period ends
    world.calls(1, Outcome.FAILURE);
    world.pass(14_999);
    world.calls(1, Outcome.SUCCESS);

    History history = world.destination.breaker().history();
    assertThat(
            Stream.of(BreakerState.values()).map(state -> history.timeIn(state, world.now()) / 1e9))
        .containsExactly(90.0, 20.0, 10.0, 0.0, 0.0);
    assertThat(history.availabilityPercent(world.now())).isEqualTo(75);
    assertThat(history.meanTimeToFailure(world.now())).isEqualTo(SECONDS.toNanos(90));
    assertThat(history.meanTimeToRecovery()).isEqualTo(SECONDS.toNanos(30));

    world.destination.resetCounters();
    assertThat(history.availabilityPercent(world.now())).isEqualTo(100);
  }
}
