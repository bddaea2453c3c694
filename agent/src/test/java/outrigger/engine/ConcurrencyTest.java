package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.engine.stats.Counter;

/** Real threads racing through the engine. What is asserted holds for every interleaving. */
@Timeout(60)
class ConcurrencyTest {
  private static final int CALLS_EACH = 20_000;

  private static void race(int threads, Runnable each) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      for (Future<Object> done :
          pool.invokeAll(Collections.nCopies(threads, Executors.callable(each)))) {
        done.get();
      }
    } finally {
      pool.shutdown();
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 4, 0s", "3, 12, 0s", "10, 24, 0s", "2, 12, 1h"})
  void theLimitIsNeverPassedAndNothingIsLost(int limit, int threads, String maxWait)
      throws Exception {
    World world =
        new World(
            "breaker {}, retry {}, bulkhead { max-concurrent = "
                + limit
                + ", max-wait = "
                + maxWait
                + " }");
    AtomicInteger inside = new AtomicInteger();
    race(
        threads,
        () -> {
          Caller caller = new Caller(world.destination);
          for (int i = 0; i < CALLS_EACH; i++) {
            Step step = caller.start(Admission.REQUIRED).step;
            for (; step == Step.WAIT; step = caller.call.resume()) {
              Thread.yield();
            }
            if (step == Step.RUN) {
              assertThat(inside.incrementAndGet()).isLessThanOrEqualTo(limit);
              if (i % 64 == 0) {
                Thread.yield();
              }
              inside.decrementAndGet();
              caller.call.attemptEnded(Outcome.SUCCESS);
            }
          }
        });
    assertThat(world.placesTaken()).isZero();
    assertThat(world.count(Counter.SUCCESSES) + world.count(Counter.REJECTED_BY_BULKHEAD))
        .isEqualTo(world.count(Counter.CALLS))
        .isEqualTo((long) threads * CALLS_EACH);
  }

  @Test
  void anAttemptIsAbortedExactlyWhenItIsToldSo() throws Exception {
    World world = new World("deadline = 1ms");
    race(
        4,
        () -> {
          AtomicInteger rings = new AtomicInteger();
          Call call =
              new Call(
                  () -> {
                    rings.incrementAndGet();
                    return null;
                  });
          for (int i = 0; i < CALLS_EACH; i++) {
            call.start(world.destination, world.destination.policies(), Admission.REQUIRED);
            if (i % 3 == 0) {
              world.pass(1);
            }
            boolean told = call.stopAlarm();
            assertThat(rings.getAndSet(0)).isEqualTo(told ? 1 : 0);
            call.attemptEnded(Outcome.SUCCESS);
          }
        });
    assertThat(world.errors.count()).isZero();
  }

  @Test
  void aHealthyCallAllocatesNothing() {
    World world = new World("deadline = 1h, breaker {}, retry {}, bulkhead {}");
    Call call = new Call(() -> null);
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 0;
    for (int round = 0; round < 2; round++) {
      long before = threads.getThreadAllocatedBytes(Thread.currentThread().getId());
      for (int i = 0; i < CALLS_EACH; i++) {
        call.start(world.destination, world.destination.policies(), Admission.REQUIRED);
        world.parkUntil(world.now() + 20_000);
        call.attemptEnded(Outcome.SUCCESS);
      }
      allocated = threads.getThreadAllocatedBytes(Thread.currentThread().getId()) - before;
    }
    assertThat(allocated / CALLS_EACH).isZero();
  }
}
