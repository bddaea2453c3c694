package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.stats.Counter;

class ShadowTest {
  private static World shadow(String policies) {
    return new World("mode = shadow, " + policies);
  }

  @Test
  void aCallThatHangsIsCountedWhenItWouldHaveEndedAndGivesUpItsPlace() {
    World world = shadow("deadline = 1s, bulkhead {}, breaker.consecutive-failures = 1");
    Caller caller = world.start();
    assertThat(world.placesTaken()).isEqualTo(1);

    world.pass(1000);

    assertThat(world.count(Counter.WOULD_HAVE_TIMED_OUT)).isEqualTo(1);
    assertThat(world.placesTaken()).isZero();
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
    assertThat(world.destination.inFlight()).isEqualTo(1);
    assertThat(caller.aborts).hasValue(0);
    assertThat(caller.call.stopAlarm()).isFalse();
    assertThat(caller.call.attemptEnded(Outcome.SUCCESS)).isEqualTo(Step.DELIVER);
    assertThat(
            Stream.of(Counter.CALLS, Counter.SUCCESSES, Counter.FAILURES, Counter.TIMEOUTS)
                .map(world::count))
        .containsExactly(1L, 1L, 0L, 0L);
  }

  @Test
  void callsThatWouldHaveBeenRejectedDoNotTellTheBreaker() {
    World world = shadow("breaker { open-for = 1s, probes = 1 }, retry {}");
    assertThat(world.failingCall(0)).hasSize(1);
    world.calls(4, Outcome.FAILURE);

    world.calls(10, Outcome.SUCCESS);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
    world.pass(1000);
    world.calls(1, Outcome.SUCCESS);

    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
    assertThat(world.count(Counter.WOULD_HAVE_REJECTED)).isEqualTo(10);
    assertThat(world.count(Counter.REJECTED_BY_BREAKER)).isZero();
  }

  @Test
  void aWaitForAPlaceIsRejectedOnlyIfNoneComesInTime() {
    World world = shadow("bulkhead { max-concurrent = 1, max-wait = 100ms }");
    Caller first = world.start();
    Caller second = world.start();
    Caller third = world.start();
    assertThat(third.step).isEqualTo(Step.RUN);

    world.pass(50);
    first.call.attemptEnded(Outcome.SUCCESS);
    world.pass(100);
    second.call.attemptEnded(Outcome.SUCCESS);
    third.call.attemptEnded(Outcome.SUCCESS);

    assertThat(world.count(Counter.WOULD_HAVE_REJECTED)).isEqualTo(1);
    assertThat(world.placesTaken()).isZero();
    assertThat(world.destination.slots.isEmpty()).isTrue();
  }

  @Test
  void aBodyIsLateOnlyWhileSomebodyWaitsForIt() {
    World world = shadow("deadline = 2s, attempt-timeout = 100ms");
    Caller unread = world.start();
    Caller reader = world.start();
    for (Caller each : Arrays.asList(unread, reader)) {
      each.call.stopAlarm();
      each.call.beginBody(false);
    }
    reader.call.beginRead();

    world.pass(1500);
    assertThat(world.count(Counter.WOULD_HAVE_TIMED_OUT)).isZero();
    world.pass(1500);

    assertThat(world.count(Counter.WOULD_HAVE_TIMED_OUT)).isEqualTo(1);
    assertThat(reader.call.endRead(StagedCall.Read.END, true)).isFalse();
    assertThat(world.count(Counter.SUCCESSES)).isEqualTo(2);
    assertThat(world.destination.slots.isEmpty()).isTrue();
  }

  @Test
  void whatItHasLearnedStaysWhenItIsEnforced() {
    World world = shadow("breaker {}");
    world.calls(5, Outcome.FAILURE);
    world.retune("mode = enforce");
    assertThat(world.start().isRejectedBy(Cause.BREAKER)).isTrue();
  }
}
