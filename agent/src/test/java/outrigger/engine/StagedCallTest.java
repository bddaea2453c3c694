package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.engine.StagedCall.Read;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.stats.Counter;

class StagedCallTest {
  private static Caller withResponse(World world) {
    Caller caller = world.start();
    caller.call.beginBody(false);
    return caller;
  }

  private static boolean timesOutReading(World world, Caller caller, long millis, Read read) {
    boolean inTime = caller.call.beginRead();
    world.pass(millis);
    return caller.call.endRead(read, inTime);
  }

  @Test
  void anAttemptIsJudgedWhenItsBodyEnds() {
    World world = new World("breaker.consecutive-failures = 1");
    Caller caller = withResponse(world);
    timesOutReading(world, caller, 5000, Read.PART);
    assertThat(world.destination.successes()).isZero();
    timesOutReading(world, caller, 1, Read.BROKEN);
    assertThat(world.count(Counter.FAILURES)).isEqualTo(1);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
  }

  @Test
  void aBodyHoldsAPlaceOnlyWhileItIsBeingRead() {
    World world = new World("bulkhead.max-concurrent = 1");
    Caller reader = withResponse(world);
    assertThat(world.destination.inFlight()).isZero();
    assertThat(world.start().step).isEqualTo(Step.RUN);
    reader.call.beginRead();
    assertThat(world.placesTaken()).isEqualTo(2);
    reader.call.endRead(Read.PART, true);
    world.pass(249);
    assertThat(world.placesTaken()).isEqualTo(2);
    world.pass(1);
    assertThat(world.placesTaken()).isEqualTo(1);
  }

  @Test
  void aBodyThatNobodyReadsIsJudgedByItsStatusAndNeverAborted() {
    World world = new World("deadline = 100ms");
    Caller caller = withResponse(world);
    world.pass(1000);
    assertThat(world.count(Counter.SUCCESSES)).isEqualTo(1);
    assertThat(world.destination.slots.isEmpty()).isTrue();
    assertThat(caller.aborts).hasValue(0);
  }

  @Test
  void aThreadsNextCallSettlesTheBodyThatItLeftUnread() {
    World world = new World("");
    new Caller(world.destination).start(Admission.REQUIRED).call.beginBody(false);
    new Caller(world.destination).start(Admission.REQUIRED);
    assertThat(world.count(Counter.SUCCESSES)).isEqualTo(1);
  }

  @Test
  void anAbortThatLooksLikeTheEndIsATimeoutUnlessEveryByteCame() {
    World world = new World("deadline = 1s");
    assertThat(timesOutReading(world, withResponse(world), 1000, Read.END)).isTrue();
    assertThat(timesOutReading(world, withResponse(world), 1000, Read.LAST)).isFalse();
  }

  @Test
  void afterTheDeadlineWhatHasArrivedIsReadableAndWaitingIsNot() {
    World world = new World("deadline = 1s, breaker.consecutive-failures = 1");
    Caller caller = withResponse(world);
    world.pass(5000);
    assertThat(timesOutReading(world, caller, 60, Read.PART)).isFalse();
    assertThat(timesOutReading(world, caller, 40, Read.PART)).isTrue();
    assertThat(world.count(Counter.TIMEOUTS)).isEqualTo(1);
    assertThat(world.breaker()).isEqualTo(BreakerState.OPEN);
  }

  @Test
  void aStreamThatNeverBlocksStillEndsAtTheDeadline() {
    World world = new World("deadline = 1s");
    Caller caller = withResponse(world);
    timesOutReading(world, caller, 1000, Read.LAST);
    assertThat(caller.call.beginRead()).isFalse();
  }

  @Test
  void theIdleTimeoutIsTheLongestSilence() {
    World world = new World("idle-timeout = 1s");
    Caller caller = withResponse(world);
    for (int i = 0; i < 5; i++) {
      assertThat(timesOutReading(world, caller, 999, Read.PART)).isFalse();
    }
    assertThat(timesOutReading(world, caller, 1000, Read.PART)).isTrue();
    assertThat(caller.call.explain()).endsWith("idle timeout of 1s exceeded");
  }

  @ParameterizedTest
  @CsvSource({"defaults.http.deadline = 1s, false", "destinations.d.deadline = 1s, true"})
  void onlyItsOwnDeadlineEndsAnEventStream(String settings, boolean ends) {
    World world = new World("");
    world.configure(settings);
    Caller caller = world.start();
    caller.call.beginBody(true);
    assertThat(timesOutReading(world, caller, 5000, Read.PART)).isEqualTo(ends);
  }

  @Test
  void theApplicationsOwnTimeMakesNoCallSlowAndTimesOutNoAttempt() {
    World world =
        new World("attempt-timeout = 100ms, breaker { min-calls = 1, slow-call.over = 100ms }");
    Caller caller = world.start();
    caller.call.stopAlarm();
    caller.call.pauseAttempt();
    world.pass(5000);
    assertThat(caller.call.resumeAttempt()).isTrue();
    world.pass(99);
    assertThat(caller.call.stopAlarm()).isFalse();
    caller.call.beginBody(false);
    world.pass(200);
    timesOutReading(world, caller, 0, Read.END);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
  }

  @Test
  void aPausedRequestKeepsItsPlaceUntilItLapses() {
    World world = new World("bulkhead.max-concurrent = 1");
    world.start().call.pauseAttempt();
    assertThat(world.start().isRejectedBy(Cause.BULKHEAD)).isTrue();
    world.pass(250);
    assertThat(world.start().step).isEqualTo(Step.RUN);
  }

  @Test
  void closingTheResponseToStopAReaderIsNoFailure() {
    World world = new World("");
    Caller caller = withResponse(world);
    caller.call.beginRead();
    caller.call.releaseBody();
    caller.call.endRead(Read.BROKEN, true);
    assertThat(world.count(Counter.FAILURES)).isZero();
    assertThat(world.destination.slots.isEmpty()).isTrue();
  }

  @Test
  void aWaiterDoesNotSlipInBetweenTheHeadersAndTheFirstRead() {
    World world = new World("bulkhead { max-concurrent = 1, max-wait = 1s }");
    Caller first = world.start();
    Caller waiter = world.start();
    first.call.beginBody(false);
    assertThat(waiter.call.resume()).isEqualTo(Step.WAIT);
    world.pass(20);
    assertThat(waiter.call.resume()).isEqualTo(Step.RUN);
  }

  @Test
  void aReaderThatTakesItsTimeIsStillJudgedByItsBody() {
    World world = new World("deadline = 5s, bulkhead {}");
    Caller caller = withResponse(world);
    timesOutReading(world, caller, 0, Read.PART);
    world.pass(300);
    world.pass(2000);
    assertThat(timesOutReading(world, caller, 3000, Read.PART)).isTrue();
    assertThat(Arrays.asList(world.destination.successes(), world.count(Counter.FAILURES)))
        .containsExactly(0L, 1L);
  }

  @Test
  void aProbeOfWhichOnlyTheStatusWasWantedClosesTheBreakerForTheNextCall() {
    World world = new World("breaker.probes = 1");
    world.calls(5, Outcome.FAILURE);
    world.pass(30_000);
    withResponse(world);
    assertThat(world.start().step).isEqualTo(Step.RUN);
  }
}
