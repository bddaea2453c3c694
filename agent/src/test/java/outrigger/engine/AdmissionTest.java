package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.stats.Counter;

/** The kinds of call that pass less than the breaker and the bulkhead. */
class AdmissionTest {
  private final World world =
      new World(
          "deadline = 100ms, attempt-timeout = 60ms, bulkhead.max-concurrent = 1, "
              + "breaker { consecutive-failures = 1, open-for = 1s, probes = 1 }");

  private Caller start(Admission admission) {
    return new Caller(world.destination).start(admission);
  }

  @Test
  void aLocalWaitHasOnlyTheDeadlineAndCountsOnlyWhenItIsLateOrRefused() {
    start(Admission.LOCAL_WAIT).call.attemptEnded(Outcome.CANCELLED);
    assertThat(world.count(Counter.CALLS)).isZero();

    Caller late = start(Admission.LOCAL_WAIT);
    assertThat(world.placesTaken()).isZero();
    world.pass(99);
    assertThat(late.aborts).hasValue(0);
    world.pass(1);
    assertThat(late.call.attemptTimedOut(Outcome.EXCUSED_FAILURE, false)).isEqualTo(Step.FAIL);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);

    world.destination.breaker().forceOpen();
    assertThat(start(Admission.LOCAL_WAIT).isRejectedBy(Cause.BREAKER)).isTrue();
    assertThat(
            Stream.of(
                    Counter.CALLS,
                    Counter.ATTEMPTS,
                    Counter.TIMEOUTS,
                    Counter.FAILURES,
                    Counter.REJECTED_BY_BREAKER)
                .map(world::count))
        .containsExactly(2L, 1L, 1L, 1L, 1L);
  }

  @Test
  void aLocalWaitUsesUpNoProbe() {
    world.calls(1, Outcome.FAILURE);
    world.pass(1000);
    assertThat(start(Admission.LOCAL_WAIT).step).isEqualTo(Step.RUN);
    world.calls(1, Outcome.SUCCESS);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
  }

  @Test
  void anUnrefusedCallRunsWhileOpenAndServesAsAProbeAfterwards() {
    world.calls(1, Outcome.FAILURE);
    start(Admission.UNREFUSED).call.attemptEnded(Outcome.SUCCESS);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
    world.pass(1000);
    assertThat(world.breaker()).isEqualTo(BreakerState.HALF_OPEN);
    start(Admission.UNREFUSED).call.attemptEnded(Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
  }

  @Test
  void aCallThatWasAdmittedElsewhereIsCountedAndNotJudged() {
    start(Admission.ELSEWHERE).call.attemptEnded(Outcome.FAILURE);
    assertThat(world.count(Counter.FAILURES)).isEqualTo(1);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
  }

  @Test
  void anIncidentalCallIsCountedAndJudgedOnlyWhenItIsLate() {
    start(Admission.INCIDENTAL).call.attemptEnded(Outcome.FAILURE);
    assertThat(world.count(Counter.CALLS)).isZero();
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
    Caller late = start(Admission.INCIDENTAL);
    world.pass(60);
    late.call.attemptTimedOut(Outcome.FAILURE, false);
    assertThat(world.count(Counter.CALLS)).isEqualTo(1);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
  }

  @ParameterizedTest
  @CsvSource({"45, false", "70, true"})
  void aCallInsideAnotherEndsByThatOnesDeadline(int begunAfter, boolean hurried) {
    Caller outer = start(Admission.LOCAL_WAIT);
    world.pass(begunAfter);
    Caller inner = new Caller(world.destination);
    inner.call.start(
        world.destination,
        world.destination.policies(),
        Admission.UNREFUSED,
        outer.call.deadlineAt());
    world.pass(100 - begunAfter);
    assertThat(inner.aborts).hasValue(1);
    assertThat(inner.call.wasHurried()).isEqualTo(hurried);
  }
}
