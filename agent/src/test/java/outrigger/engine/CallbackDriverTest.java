package outrigger.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same loop serves a client that never blocks: here, all its calls share one thread. */
class CallbackDriverTest {
  private final World world =
      new World("deadline = 1s, retry {}, bulkhead { max-concurrent = 1, max-wait = 1s }");
  private final Map<FutureTask<?>, Long> timers = new LinkedHashMap<>();
  private final List<String> events = new ArrayList<>();

  private Future<?> schedule(Runnable task, long delay) {
    FutureTask<?> timer = new FutureTask<>(task, null);
    timers.put(timer, world.now() + delay);
    return timer;
  }

  private void runTimers() {
    while (!timers.isEmpty()) {
      FutureTask<?> next = Collections.min(timers.keySet(), Comparator.comparing(timers::get));
      long due = timers.remove(next);
      if (!next.isCancelled()) {
        world.parkUntil(due);
        next.run();
      }
    }
  }

  /** Each attempt takes 10 ms, and the first so many fail. */
  private void drive(String name, Call call, Step step, int failures) {
    CallbackDriver.await(
        call,
        step,
        this::schedule,
        next -> {
          events.add(world.millis() + " " + name + " " + next);
          if (next == Step.RUN) {
            schedule(
                () -> drive(name, call, end(call, failures), failures - 1),
                MILLISECONDS.toNanos(10));
          }
        });
  }

  private static Step end(Call call, int failures) {
    return failures > 0
        ? call.attemptEndedRepeatably(Outcome.FAILURE, 0)
        : call.attemptEnded(Outcome.SUCCESS);
  }

  private Call send(String name, int failures) {
    Caller caller = new Caller(world.destination).start(Admission.REQUIRED);
    drive(name, caller.call, caller.step, failures);
    return caller.call;
  }

  @Test
  void backoffAndTheQueueNeedNoThread() throws Exception {
    send("a", 1);
    send("b", 0);
    runTimers();
    assertThat(events)
        .containsExactly("0 a RUN", "110 a RUN", "120 a DELIVER", "120 b RUN", "130 b DELIVER");
  }

  @Test
  void aCancelEndsEitherWait() throws Exception {
    Call backingOff = send("a", 2);
    Call queued = send("b", 0);
    schedule(queued::cancel, MILLISECONDS.toNanos(20));
    schedule(backingOff::cancel, MILLISECONDS.toNanos(30));
    runTimers();
    assertThat(events).containsExactly("0 a RUN", "20 b FAIL", "30 a DELIVER");
    assertThat(world.placesTaken()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"500, 500 RUN", "2000, 1000 FAIL"})
  void aCallThatLeftItsWaitIsFetchedOnceWhenItIsDue(long placeFreeAt, String event) {
    Caller holder = world.start();
    Call waiting = world.start().call;
    CallbackDriver.whenDue(
        waiting, this::schedule, () -> events.add(world.millis() + " " + waiting.resume()));
    schedule(() -> end(holder.call, 0), MILLISECONDS.toNanos(placeFreeAt));
    runTimers();
    assertThat(events).containsExactly(event);
  }

  @Test
  void aPlaceThatCameBeforeTheWaitWasLeftIsNotMissed() {
    Caller holder = world.start();
    Call waiting = world.start().call;
    end(holder.call, 0);
    CallbackDriver.whenDue(
        waiting, this::schedule, () -> events.add(world.millis() + " " + waiting.resume()));
    runTimers();
    assertThat(events).containsExactly("0 RUN");
  }
}
