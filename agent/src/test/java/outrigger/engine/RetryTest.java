package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import outrigger.engine.stats.Counter;

class RetryTest {
  @Test
  void backoffGrowsToItsMaximumAndIsJitteredFromZero() {
    World world = new World("retry { max-attempts = 5, backoff.max = 300ms }");
    assertThat(world.failingCall(0)).containsExactly(0L, 100L, 300L, 600L, 900L);
    world.jitter = 0.25;
    assertThat(world.failingCall(0)).containsExactly(0L, 25L, 75L, 150L, 225L);
    assertThat(world.count(Counter.RETRIES)).isEqualTo(8);
    assertThat(world.count(Counter.FAILURES)).isEqualTo(2);
  }

  @Test
  void retryAfterIsAMinimumAndEndsTheCallAtOnceIfItCannotFit() {
    assertThat(new World("retry {}").failingCall(10_000)).containsExactly(0L, 10_000L, 20_000L);
    assertThat(new World("retry {}").failingCall(10_001)).containsExactly(0L);
    World world = new World("deadline = 20s, retry {}");
    assertThat(world.failingCall(15_000)).containsExactly(0L, 15_000L);
    assertThat(world.millis()).isEqualTo(15_000);
  }

  @Test
  void theBudgetCapsRetriesAndRefillsAsTheWindowMoves() {
    World world = new World("retry.backoff { initial = 0, max = 0 }");
    for (int i = 0; i < 1000; i++) {
      world.failingCall(0);
    }
    assertThat(world.count(Counter.RETRIES)).isEqualTo(110);
    assertThat(world.count(Counter.RETRIES_DENIED)).isGreaterThan(990);
    assertThat(world.destination.stats().retryAmplification()).isEqualTo(1.11);
    world.pass(9000);
    assertThat(world.failingCall(0)).hasSize(1);
    world.pass(1600);
    assertThat(world.failingCall(0)).hasSize(3);
  }

  @Test
  void theBudgetSurvivesRetuning() {
    World world = new World("retry { max-attempts = 20, backoff.max = 0, budget.ratio = 0% }");
    assertThat(world.failingCall(0)).hasSize(11);
    world.retune("retry.budget.window = 1m, deadline = 1m");
    assertThat(world.failingCall(0)).hasSize(1);
  }

  @Test
  void aRetryThatTheBreakerRefusesDeliversTheLastRealOutcome() {
    World world = new World("retry {}");
    Caller caller = world.start();
    Step step = caller.call.attemptEndedRepeatably(Outcome.FAILURE, 0);
    world.destination.breaker().forceOpen();
    assertThat(BlockingDriver.await(caller.call, step)).isEqualTo(Step.DELIVER);
    assertThat(world.count(Counter.REJECTED_BY_BREAKER)).isZero();
    assertThat(world.count(Counter.FAILURES)).isEqualTo(1);
  }

  @Test
  void theClientsOwnResendsUseUpAttempts() {
    World world = new World("retry {}");
    Caller caller = world.start();
    caller.call.countResend();
    caller.call.countResend();
    assertThat(caller.call.attemptEndedRepeatably(Outcome.FAILURE, 0)).isEqualTo(Step.DELIVER);
    assertThat(world.count(Counter.ATTEMPTS)).isEqualTo(3);
  }

  @Test
  void anInterruptEndsTheBackoffAndStaysSet() {
    World world = new World("retry {}");
    Thread.currentThread().interrupt();
    List<Long> attempts = world.failingCall(0);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(attempts).hasSize(1);
  }
}
