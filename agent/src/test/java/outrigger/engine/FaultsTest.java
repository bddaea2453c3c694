package outrigger.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.LongSummaryStatistics;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.config.schema.FaultKind;
import outrigger.config.schema.Protocol;
import outrigger.engine.fault.Injector;
import outrigger.engine.fault.Pace;
import outrigger.engine.fault.Stall;

class FaultsTest {
  private static final long MILLI = MILLISECONDS.toNanos(1);

  private World world;

  private void given(String faults) {
    world = new World("");
    world.enableChaos(7);
    world.retune("faults { " + faults + " }");
  }

  private Injector injector() {
    return world.destination.faults.injector(world.destination.policies(Protocol.HTTP));
  }

  /** An x for each attempt that is hit. */
  private String hits(int attempts) {
    return IntStream.range(0, attempts)
        .mapToObj(i -> injector() != null && injector().fire(FaultKind.REFUSE) != null ? "x" : ".")
        .collect(Collectors.joining());
  }

  @Test
  void skipAndFirstCountFromWhenItWasLastSet() {
    given("refuse { skip = 2, first = 3 }");
    assertThat(hits(4)).isEqualTo("..xx");
    world.retune("deadline = 1s, faults.hang {}");
    assertThat(hits(3)).isEqualTo("x..");
    world.retune("faults.refuse { skip = 2, first = 3 }");
    assertThat(hits(6)).isEqualTo("..xxx.");
    assertThat(world.destination.faults.byKind())
        .containsOnlyKeys(FaultKind.REFUSE)
        .containsValue(6L);
  }

  @Test
  void aSeedRepeatsTheChoicesOfARate() {
    given("refuse.rate = 30%");
    String first = hits(1000);
    given("refuse.rate = 30%, status.rate = 50%");
    injector().fire(FaultKind.STATUS);
    assertThat(hits(1000)).isEqualTo(first);
    assertThat(first.replace(".", "").length()).isBetween(250, 350);
  }

  @Test
  void itEndsByItselfAndThenCostsNothing() {
    given("refuse.for = 5s");
    world.pass(4999);
    assertThat(hits(1)).isEqualTo("x");
    world.pass(1);
    assertThat(hits(1)).isEqualTo(".");
    world.destinations.engine.chaos.expire();
    world.retune("deadline = 1s");
    assertThat(injector()).isNull();
    assertThat(world.logged.toString())
        .containsSubsequence("d: fault refuse started, for 5s", "d: fault refuse ended");
  }

  @Test
  void stoppingLastsUntilItIsSetAgain() {
    given("refuse {}, hang {}");
    assertThat(world.destinations.engine.chaos.stop()).isEqualTo(2);
    world.retune("deadline = 1s");
    assertThat(hits(1)).isEqualTo(".");
    world.retune("faults.refuse {}");
    assertThat(world.destinations.engine.chaos.running()).containsExactly("d: refuse");
  }

  @Test
  void aFaultInTheDefaultsCountsForEachDestinationAndEndsForAllAtOnce() {
    given("");
    world.configure("defaults.http.faults.refuse { first = 1, for = 5s }");
    Predicate<String> isHit =
        host ->
            world
                    .of(host)
                    .faults
                    .injector(world.of(host).policies(Protocol.HTTP))
                    .fire(FaultKind.REFUSE)
                != null;
    assertThat(Stream.of("a", "a", "b").map(isHit::test)).containsExactly(true, false, true);
    world.pass(5000);
    assertThat(isHit.test("c")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shadow", "off"})
  void onlyEnforceInjects(String mode) {
    given("refuse.first = 2, hang {}");
    assertThat(hits(1)).isEqualTo("x");
    Stall hang = injector().hang(0);
    world.retune("mode = " + mode);
    assertThat(hits(1)).isEqualTo(".");
    assertThat(millisOf(hang)).as("a call that hung goes on").isZero();
    world.retune("mode = enforce");
    assertThat(hits(2)).as("it has not been set anew").isEqualTo("x.");
  }

  @ParameterizedTest
  @CsvSource({"0, 300, false", "200, 200, true", "400, 300, false"})
  void aDelayEndsAtItsTimeOrTheApplicationsTimeout(long timeout, long waited, boolean timesOut) {
    given("delay.time = 300ms");
    Stall stall = injector().delay(timeout * MILLI);
    assertThat(millisOf(stall)).isEqualTo(waited);
    assertThat(stall.hasTimedOut()).isEqualTo(timesOut);
  }

  @Test
  void jitterSpreadsADelayToBothSides() {
    given("delay { time = 300ms, jitter = 100ms }");
    LongSummaryStatistics waits =
        IntStream.range(0, 200).mapToLong(i -> millisOf(injector().delay(0))).summaryStatistics();
    assertThat(waits.getMin()).isBetween(199L, 210L);
    assertThat(waits.getMax()).isBetween(390L, 401L);
  }

  @Test
  void aHangEndsWithItsFault() {
    given("hang.for = 2s");
    assertThat(millisOf(injector().hang(0))).isEqualTo(2000);
  }

  @Test
  void aBodyDripsAtItsSpeedUpToTheCut() {
    given("drip.bytes-per-second = 1000, cut.after = 1KiB");
    Pace pace = injector().pace(5000);
    long passed = 0;
    for (int allowed = 1; allowed > 0; passed += allowed) {
      millisOf(pace.stall(0));
      allowed = pace.allow(4096);
      pace.passed(allowed);
    }
    assertThat(passed).isEqualTo(1024);
    assertThat(world.millis()).isBetween(1024L, 1060L);
    assertThat(world.destination.faults.total()).isEqualTo(2);
  }

  @Test
  void aCutSparesABodyThatIsNoLonger() {
    given("cut.after = 10");
    assertThat(injector().pace(10)).isNull();
    assertThat(world.destination.faults.total()).isZero();
  }

  private long millisOf(Stall stall) {
    long start = world.millis();
    if (stall != null) {
      stall.await(
          nanos -> {
            world.parkUntil(world.now() + nanos);
            return true;
          });
    }
    return world.millis() - start;
  }
}
