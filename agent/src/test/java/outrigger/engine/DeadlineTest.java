package outrigger.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import outrigger.engine.stats.Counter;

class DeadlineTest {
  @Test
  void theAttemptIsAbortedAtTheDeadlineAndNotBefore() {
    World world = new World("deadline = 2s, retry {}");
    Caller caller = world.start();
    world.pass(1999);
    assertThat(caller.aborts).hasValue(0);
    assertThat(world.destination.oldestCallAge()).isEqualTo(MILLISECONDS.toNanos(1999));
    world.pass(1);
    assertThat(caller.aborts).hasValue(1);
    assertThat(caller.call.stopAlarm()).isTrue();
    assertThat(caller.call.attemptTimedOut(Outcome.FAILURE, true)).isEqualTo(Step.FAIL);
    assertThat(caller.call.explain()).isEqualTo("outrigger: d: deadline of 2s exceeded");
    assertThat(Arrays.asList(world.count(Counter.TIMEOUTS), world.count(Counter.FAILURES)))
        .containsOnly(1L);
    assertThat(world.destination.inFlight()).isZero();
  }

  @Test
  void anEarlierCallsDeadlineNeverReachesALaterOne() {
    World world = new World("deadline = 2s");
    Caller caller = world.start();
    world.pass(1000);
    caller.call.attemptEnded(Outcome.SUCCESS);
    caller.start(Admission.REQUIRED);
    world.pass(1999);
    assertThat(caller.aborts).hasValue(0);
    world.pass(1);
    assertThat(caller.aborts).hasValue(1);
  }

  @Test
  void attemptTimeoutsMoveOnUntilTheDeadlineCutsTheLast() {
    World world =
        new World(
            "deadline = 1s, attempt-timeout = 400ms, retry.backoff { initial = 50ms, multiplier = 1 }");
    Caller caller = world.start();
    List<String> ends = new ArrayList<>();
    for (Step step = caller.step; step == Step.RUN; ) {
      world.parkUntil(world.watchdog.sweepIfDue());
      ends.add(world.millis() + " " + caller.call.cause());
      step = BlockingDriver.await(caller.call, caller.call.attemptTimedOut(Outcome.FAILURE, true));
    }
    assertThat(ends).containsExactly("400 ATTEMPT_TIMEOUT", "850 ATTEMPT_TIMEOUT", "1000 DEADLINE");
    assertThat(caller.aborts).hasValue(3);
  }

  @Test
  void aCallKeepsTheSettingsThatItBeganWith() {
    World world = new World("deadline = 2s");
    Caller before = world.start();
    world.retune("deadline = 100ms");
    Caller after = world.start();
    world.pass(100);
    assertThat(Arrays.asList(before.aborts.get(), after.aborts.get())).containsExactly(0, 1);
  }

  @Test
  void tenThousandCallsExpireTogether() {
    World world = new World("deadline = 1s");
    List<Caller> callers = Stream.generate(world::start).limit(10_000).collect(Collectors.toList());
    assertThat(world.destination.inFlight()).isEqualTo(10_000);
    world.pass(1000);
    assertThat(callers).allMatch(caller -> caller.aborts.get() == 1);
  }

  @Test
  void exemptWorkHasADeadlineAndIsNeitherRefusedNorCounted() {
    World world = new World("deadline = 1s");
    world.destination.breaker().forceOpen();
    Caller caller = new Caller(world.destination).start(Admission.EXEMPT);
    world.pass(1000);
    caller.call.attemptTimedOut(Outcome.FAILURE, false);
    assertThat(caller.aborts).hasValue(1);
    assertThat(Counter.values()).allMatch(counter -> world.count(counter) == 0);
  }

  @Test
  void aClientThatThrowsOnTheWatchdogDoesNotCostOthersTheirDeadline() {
    World world = new World("deadline = 1s");
    Call broken =
        new Call(
            () -> {
              throw new IllegalStateException();
            });
    broken.start(world.destination, world.destination.policies(), Admission.REQUIRED);
    Caller healthy = world.start();
    world.pass(1000);
    world.pass(10);
    assertThat(healthy.aborts).hasValue(1);
    assertThat(world.errors.count()).isEqualTo(1);
  }

  @Test
  void timeInAClientsOwnQueueComesOffTheDeadline() {
    World world = new World("deadline = 1s");
    Caller caller = new Caller(world.destination);
    caller.call.startAfter(
        MILLISECONDS.toNanos(700),
        world.destination,
        world.destination.policies(),
        Admission.REQUIRED);
    world.pass(299);
    assertThat(caller.aborts).hasValue(0);
    world.pass(1);
    assertThat(caller.aborts).hasValue(1);
  }
}
