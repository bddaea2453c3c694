package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.stats.Counter;

class BreakerTest {
  private static final String BY_RATE = "breaker { min-calls = 10, consecutive-failures = off }";

  @Test
  void opensAtTheRateOnceTheWindowHasEnoughCalls() {
    World world = new World(BY_RATE);
    world.calls(5, Outcome.FAILURE);
    world.calls(4, Outcome.SUCCESS);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
    world.calls(1, Outcome.SUCCESS);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
    assertThat(world.start().call.explain())
        .isEqualTo(
            "outrigger: d: rejected by the breaker, which is OPEN (5 of 10 attempts failed) with open-for = 30s");
    assertThat(world.logged.toString()).containsOnlyOnce("outrigger: d: breaker OPEN");
  }

  @Test
  void aTimeWindowForgets() {
    World world = new World(BY_RATE);
    world.calls(9, Outcome.FAILURE);
    world.pass(10_000);
    world.calls(9, Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
    world.pass(9000);
    world.calls(1, Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
  }

  @Test
  void aCountWindowHoldsTheLatestCallsHoweverOld() {
    World world = new World("breaker { window-calls = 10, consecutive-failures = off }");
    world.calls(100, Outcome.SUCCESS);
    world.calls(4, Outcome.FAILURE);
    world.calls(10, Outcome.SUCCESS);
    world.calls(4, Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
    world.pass(3_600_000);
    world.calls(1, Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
  }

  @Test
  void failuresInARowAreCallsAndRatesAreAttempts() {
    World inARow = new World("breaker.consecutive-failures = 2, retry.max-attempts = 4");
    assertThat(inARow.failingCall(0)).hasSize(4);
    inARow.calls(1, Outcome.SUCCESS);
    inARow.calls(1, Outcome.FAILURE);
    assertThat(inARow.breaker()).isEqualTo(BreakerState.CLOSED);
    inARow.calls(1, Outcome.FAILURE);
    assertThat(inARow.breaker()).isEqualTo(BreakerState.OPEN);

    assertThat(new World("breaker.min-calls = 3, retry.max-attempts = 9").failingCall(0))
        .hasSize(3);
  }

  @ParameterizedTest
  @EnumSource(names = {"EXCUSED_FAILURE", "CANCELLED"})
  void whatSaysNothingOfTheDestinationDecidesNothing(Outcome outcome) {
    World world = new World("breaker.probes = 1");
    world.calls(50, outcome);
    world.calls(5, Outcome.FAILURE);
    world.pass(30_000);
    world.calls(3, outcome);
    assertThat(world.breaker()).isEqualTo(BreakerState.HALF_OPEN);
  }

  @Test
  void slowCallsOpenItAndASlowProbeReopensIt() {
    World world = new World("breaker { min-calls = 2, slow-call.over = 100ms }");
    world.calls(1, Outcome.SUCCESS);
    for (String reason : Arrays.asList("1 of 2 attempts were slow", "a probe was slow")) {
      Caller slow = world.start();
      world.pass(101);
      slow.call.attemptEnded(Outcome.SUCCESS);
      assertThat(world.destination.breaker().reason()).isEqualTo(reason);
      world.pass(30_000);
    }
  }

  @Test
  void admitsItsProbesAndClosesWhenAllSucceed() {
    World world = opened("breaker.probes = 2");
    world.pass(29_999);
    assertThat(world.start().isRejectedBy(Cause.BREAKER)).isTrue();
    world.pass(1);
    Caller first = world.start();
    Caller second = world.start();
    first.call.attemptEnded(Outcome.SUCCESS);
    assertThat(world.start().isRejectedBy(Cause.BREAKER)).isTrue();
    second.call.attemptEnded(Outcome.SUCCESS);
    world.calls(4, Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
    assertThat(world.count(Counter.REJECTED_BY_BREAKER)).isEqualTo(2);
  }

  @Test
  void aResultDecidesOnlyTheStateThatAdmittedIt() {
    World world = new World("breaker.probes = 1");
    Caller oldSuccess = world.start();
    Caller oldFailure = world.start();
    world.calls(5, Outcome.FAILURE);
    world.pass(30_000);
    Caller probe = world.start();
    oldSuccess.call.attemptEnded(Outcome.SUCCESS);
    oldFailure.call.attemptEnded(Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.HALF_OPEN);
    probe.call.attemptEnded(Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
    assertThat(world.destination.breaker().openings()).isEqualTo(2);
  }

  @Test
  void aProbeThatHangsLosesItsTurn() {
    World world = opened("breaker { probes = 1, open-for = 1s }");
    world.pass(1000);
    Caller hung = world.start();
    world.pass(9999);
    assertThat(world.start().isRejectedBy(Cause.BREAKER)).isTrue();
    world.pass(1);
    Caller next = world.start();
    hung.call.attemptEnded(Outcome.FAILURE);
    next.call.attemptEnded(Outcome.SUCCESS);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
  }

  @Test
  void forcedStatesNeedNoSettingsAndLastUntilReset() {
    World world = new World("");
    world.destination.breaker().forceOpen();
    world.pass(3_600_000);
    world.retune("breaker {}");
    assertThat(world.start().isRejectedBy(Cause.BREAKER)).isTrue();
    world.destination.breaker().forceClosed();
    world.calls(50, Outcome.FAILURE);
    world.destination.breaker().reset();
    world.calls(5, Outcome.FAILURE);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
  }

  @Test
  void stateSurvivesRetuningUntilTheBreakerIsSwitchedOff() {
    World world = new World(BY_RATE);
    world.calls(9, Outcome.FAILURE);
    world.retune("breaker { failure-rate = 90%, window = 1m }");
    world.calls(1, Outcome.FAILURE);
    world.retune("breaker.open-for = 1h");
    world.pass(60_000);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
    world.retune("breaker = off");
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
  }

  private static World opened(String policies) {
    World world = new World(policies);
    world.calls(5, Outcome.FAILURE);
    return world;
  }
}
