package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.engine.StagedCall.Read;
import outrigger.engine.stats.Counter;

/** A reader that gets data so fast that its reads are not timed must still be watched. */
class BurstTest {
  private World world;
  private Caller reader;

  private void readFast(String policies) {
    world = new World(policies);
    reader = world.start();
    reader.call.beginBody(false);
    for (int i = 0; i < 100; i++) {
      assertThat(reader.call.endRead(Read.PART, reader.call.beginRead())).isFalse();
    }
  }

  private long millisUntilAbort() {
    while (reader.aborts.get() == 0 && world.millis() < 5000) {
      world.pass(1);
    }
    return world.millis();
  }

  @Test
  void aReadThatThenHangsEndsExactlyAtTheDeadline() {
    readFast("deadline = 1s");
    reader.call.beginRead();
    assertThat(millisUntilAbort()).isEqualTo(1000);
    assertThat(reader.call.endRead(Read.PART, true)).isTrue();
  }

  @Test
  void anIdleTimeoutIsLateByOneTickAtMost() {
    readFast("idle-timeout = 1s");
    reader.call.beginRead();
    assertThat(millisUntilAbort()).isBetween(1000L, 1018L);
  }

  @Test
  void aReaderThatGoesAwayGivesUpItsPlaceAndIsNeverAborted() {
    readFast("deadline = 1s, bulkhead {}");
    assertThat(world.placesTaken()).isOne();
    assertThat(millisUntilAbort()).isEqualTo(5000);
    assertThat(world.placesTaken()).isZero();
    world.pass(20);
    assertThat(world.destination.successes()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"LAST, 1, 0", "END, 1, 0", "BROKEN, 0, 1"})
  void theEndOfTheBodyIsJudgedAtOnce(Read end, long successes, long failures) {
    readFast("deadline = 1s");
    assertThat(reader.call.endRead(end, reader.call.beginRead())).isFalse();
    assertThat(world.destination.successes()).isEqualTo(successes);
    assertThat(world.count(Counter.FAILURES)).isEqualTo(failures);
    assertThat(world.destination.slots.isEmpty()).isTrue();
  }

  @Test
  void anotherThreadCanTellThatAQuickReadIsUnderWayEvenAfterItsTick() {
    readFast("deadline = 1s");
    assertThat(reader.call.tryBeginQuickRead()).isTrue();
    assertThat(reader.call.tryBeginQuickRead()).isFalse();
    world.pass(100);
    assertThat(reader.call.isBeingRead()).isTrue();
    reader.call.endRead(Read.PART, true);
    assertThat(reader.call.isBeingRead()).isFalse();
  }

  @Test
  void aBodyThatIsClosedBetweenReadsFreesItsPlaceAtOnce() {
    readFast("bulkhead {}");
    reader.call.releaseBody();
    assertThat(world.placesTaken()).isZero();
  }
}
