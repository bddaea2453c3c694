package outrigger.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AbortTest {
  private static int abort(World world, long olderThanMillis) {
    int aborted = world.destination.abortCalls(MILLISECONDS.toNanos(olderThanMillis));
    world.pass(1);
    return aborted;
  }

  @Test
  void itEndsOnlyTheOldCallsAndTheyAreNotRetried() {
    World world = new World("retry {}");
    Caller old = world.start();
    world.pass(5000);
    Caller young = world.start();

    assertThat(abort(world, 1000)).isEqualTo(1);

    assertThat(young.aborts).hasValue(0);
    assertThat(old.aborts).hasValue(1);
    assertThat(old.call.stopAlarm()).isTrue();
    assertThat(old.call.attemptTimedOut(Outcome.FAILURE, true)).isEqualTo(Step.FAIL);
    assertThat(old.call.explain()).isEqualTo("outrigger: d: aborted by an operator");
  }

  @Test
  void itNeverReachesTheNextUseOfACall() {
    World world = new World("deadline = 1s");
    Caller caller = world.start();
    world.destination.abortCalls(0); // and the result comes before the watchdog has looked
    assertThat(caller.call.attemptEnded(Outcome.SUCCESS)).isEqualTo(Step.DELIVER);
    world.pass(1);

    caller.startElsewhere();
    world.pass(500);
    assertThat(caller.aborts).hasValue(0);
    world.pass(500);
    assertThat(caller.call.stopAlarm()).isTrue();
    assertThat(caller.call.cause()).isEqualTo(Cause.DEADLINE);
  }

  @Test
  void itEndsAWaitForAPlaceAndForARetry() {
    World world = new World("retry {}, bulkhead { max-concurrent = 1, max-wait = 1h }");
    Caller backingOff = world.start();
    backingOff.call.attemptEndedRepeatably(Outcome.FAILURE, SECONDS.toNanos(5));
    Caller queued = world.start();
    assertThat(world.destination.callsInFlight())
        .extracting(call -> call.phase)
        .containsExactlyInAnyOrder("waiting to retry", "waiting for the bulkhead");

    assertThat(abort(world, 0)).isEqualTo(2);

    assertThat(queued.call.resume()).isEqualTo(Step.FAIL);
    assertThat(queued.call.cause()).isEqualTo(Cause.ABORTED);
    assertThat(backingOff.call.resume()).isEqualTo(Step.DELIVER);
    assertThat(world.placesTaken()).isZero();
  }

  @Test
  void aResponseThatNobodyReadsIsSpared() {
    World world = new World("");
    Caller caller = world.start();
    caller.call.stopAlarm();
    caller.call.beginBody(false);

    assertThat(abort(world, 0)).isZero();
    assertThat(caller.call.beginRead()).isTrue();
    assertThat(abort(world, 0)).isEqualTo(1);
    assertThat(caller.call.endRead(StagedCall.Read.END, true)).isTrue();
  }

  @Test
  void anEngineThatIsStoppingLetsWaitersInAndRetriesNothing() {
    World world = new World("retry {}, bulkhead { max-concurrent = 1, max-wait = 1h }");
    Caller running = world.start();
    Caller queued = world.start();

    world.destinations.beginToStop();

    assertThat(queued.call.resume()).isEqualTo(Step.RUN);
    assertThat(running.call.attemptEndedRepeatably(Outcome.FAILURE, 0)).isEqualTo(Step.DELIVER);
  }
}
