package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.stats.Counter;

class BulkheadTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 8, 9, 40})
  void admitsExactlyItsLimit(int limit) {
    World world = new World("bulkhead.max-concurrent = " + limit);
    List<Caller> callers =
        Stream.generate(world::start).limit(limit + 5).collect(Collectors.toList());
    assertThat(callers).filteredOn(caller -> caller.isRejectedBy(Cause.BULKHEAD)).hasSize(5);
    callers.subList(0, limit).forEach(caller -> caller.call.attemptEnded(Outcome.SUCCESS));
    assertThat(world.placesTaken()).isZero();
  }

  @Test
  void waitersAreServedInOrderAndNoNewcomerPassesThem() {
    World world = new World("bulkhead { max-concurrent = 1, max-wait = 1s, max-queue = 2 }");
    Caller running = world.start();
    Caller first = world.start();
    Caller second = world.start();
    assertThat(world.start().isRejectedBy(Cause.BULKHEAD)).isTrue();
    running.call.attemptEnded(Outcome.SUCCESS);
    assertThat(world.start().step).isEqualTo(Step.WAIT);
    assertThat(second.call.resume()).isEqualTo(Step.WAIT);
    assertThat(first.call.resume()).isEqualTo(Step.RUN);
  }

  @ParameterizedTest
  @CsvSource({"5s, BULKHEAD, 1000", "300ms, DEADLINE, 300"})
  void aWaitEndsAtItsLimitOrTheDeadlineAndSparesTheBreaker(
      String deadline, Cause cause, long millis) {
    World world =
        new World(
            "bulkhead { max-concurrent = 1, max-wait = 1s }, breaker.consecutive-failures = 1, deadline = "
                + deadline);
    world.start();
    Caller waiter = world.start();
    assertThat(BlockingDriver.await(waiter.call, waiter.step)).isEqualTo(Step.FAIL);
    assertThat(waiter.call.cause()).isEqualTo(cause);
    assertThat(world.millis()).isEqualTo(millis);
    assertThat(world.placesTaken()).isEqualTo(1);
    assertThat(world.breaker()).isEqualTo(BreakerState.CLOSED);
  }

  @Test
  void anOpenBreakerRefusesBeforeAnyWaitingAndAfterIt() {
    World world = new World("bulkhead { max-concurrent = 1, max-wait = 1s }");
    Caller running = world.start();
    Caller waiter = world.start();
    world.destination.breaker().forceOpen();
    assertThat(world.start().isRejectedBy(Cause.BREAKER)).isTrue();
    running.call.attemptEnded(Outcome.SUCCESS);
    assertThat(waiter.call.resume()).isEqualTo(Step.FAIL);
    assertThat(world.placesTaken()).isZero();
  }

  @Test
  void aCallKeepsOnePlaceThroughItsRetries() {
    World world = new World("bulkhead.max-concurrent = 1, retry {}");
    Caller caller = world.start();
    Step backoff = caller.call.attemptEndedRepeatably(Outcome.FAILURE, 0);
    assertThat(world.start().isRejectedBy(Cause.BULKHEAD)).isTrue();
    assertThat(BlockingDriver.await(caller.call, backoff)).isEqualTo(Step.RUN);
    caller.call.attemptEnded(Outcome.SUCCESS);
    assertThat(world.count(Counter.RETRY_SUCCESSES)).isEqualTo(1);
  }

  @Test
  void raisingTheLimitAdmitsWaitersAndLoweringItEvictsNobody() {
    World world = new World("bulkhead { max-concurrent = 1, max-wait = 1s }");
    Caller running = world.start();
    Caller waiter = world.start();
    world.retune("bulkhead.max-concurrent = 2");
    assertThat(waiter.call.resume()).isEqualTo(Step.RUN);
    world.retune("bulkhead { max-concurrent = 1, max-wait = 0 }");
    running.call.attemptEnded(Outcome.SUCCESS);
    assertThat(world.start().isRejectedBy(Cause.BULKHEAD)).isTrue();
  }

  @Test
  void aThreadThatHoldsAPlaceIsNotRefusedASecond() {
    World world = new World("bulkhead.max-concurrent = 1");
    new Caller(world.destination).start(Admission.REQUIRED);
    assertThat(new Caller(world.destination).start(Admission.REQUIRED).step).isEqualTo(Step.RUN);
  }

  @Test
  void aLeaseOutlivesItsCallAndGivesUpItsPlaceWhileIdle() {
    World world = new World("bulkhead.max-concurrent = 1, deadline = 2s");
    Caller first = world.start();
    Lease lease = new Lease();
    lease.takeOver(first.call);
    lease.idle();
    first.call.attemptEnded(Outcome.SUCCESS);
    world.pass(1999);
    assertThat(world.placesTaken()).isEqualTo(1);
    world.pass(1);
    assertThat(world.start().step).isEqualTo(Step.RUN);
    lease.use();
    world.pass(60_000);
    assertThat(world.placesTaken()).isEqualTo(2);
    lease.end();
    assertThat(world.placesTaken()).isEqualTo(1);
  }

  @Test
  void anAbandonedCallHoldsNothing() {
    World world = new World("bulkhead { max-concurrent = 1, max-wait = 1s }");
    Caller running = world.start();
    Caller waiter = world.start();
    running.call.abandon();
    waiter.call.abandon();
    assertThat(world.placesTaken()).isZero();
    assertThat(world.destination.slots.isEmpty()).isTrue();
  }
}
