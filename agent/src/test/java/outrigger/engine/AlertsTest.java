package outrigger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import outrigger.alert.Alerts;
import outrigger.alert.Load;

class AlertsTest implements Load {
  private final World world = new World("retry.budget.reserve = 1");
  private final Alerts alerts = new Alerts(world.destinations, this);
  private double cpu;
  private double heap;

  @Override
  public double cpuPercent() {
    return cpu;
  }

  @Override
  public double heapPercent() {
    return heap;
  }

  private List<String> afterAMinuteOfCallsTaking(int millis) {
    long end = world.millis() + 60_001;
    world.pass(10_000);
    for (int i = 0; i < 60; i++) {
      Caller caller = world.start();
      world.pass(millis);
      caller.call.attemptEnded(Outcome.SUCCESS);
    }
    world.pass(end - world.millis());
    return alerts.check();
  }

  @Test
  void aLongOutageIsToldOnceAndSoIsItsEnd() {
    world.destination.breaker().forceOpen();
    world.pass(299_000);
    assertThat(alerts.check()).isEmpty();
    world.pass(1000);
    alerts.check();
    assertThat(alerts.check()).containsExactly("d: the breaker has been open for over 5 minutes");

    world.destination.breaker().reset();

    assertThat(alerts.check()).isEmpty();
    assertThat(world.logged.toString()).containsOnlyOnce("ALERT").containsOnlyOnce("alert ended");
  }

  @Test
  void aBreakerThatNoCallComesToAnyMoreIsNoAlert() {
    world.retune("breaker {}");
    world.calls(5, Outcome.FAILURE);
    world.pass(300_000);
    assertThat(alerts.check()).hasSize(1);
    world.pass(60_000);
    assertThat(alerts.check()).isEmpty();
  }

  @Test
  void severalOpenBreakersAreOneAlert() {
    Stream.of("a.test", "b.test").forEach(host -> world.of(host).breaker().forceOpen());
    assertThat(alerts.check()).isEmpty();
    world.destination.breaker().forceOpen();
    assertThat(alerts.check()).containsExactly("3 breakers are open at once");
  }

  @Test
  void aSpentBudgetHoldsForAMinute() {
    world.failingCall(0);
    assertThat(alerts.check()).containsExactly("d: the retry budget is spent");
    world.pass(60_000);
    assertThat(alerts.check()).isEmpty();
  }

  @Test
  void latencyIsComparedWithWhatWasUsualUntilItIsTheUsual() {
    alerts.check();
    for (int minute = 0; minute < 6; minute++) {
      assertThat(afterAMinuteOfCallsTaking(minute == 5 ? 140 : 100)).isEmpty();
    }
    assertThat(afterAMinuteOfCallsTaking(200))
        .singleElement()
        .asString()
        .contains("median latency");
    for (int minute = 0; minute < 30; minute++) {
      afterAMinuteOfCallsTaking(200);
    }
    assertThat(alerts.check()).isEmpty();
  }

  @Test
  void soIsTheShareOfRetries() {
    world.retune("retry.budget.reserve = 100");
    alerts.check();
    for (int minute = 0; minute < 5; minute++) {
      afterAMinuteOfCallsTaking(1);
    }
    world.failingCall(0);
    assertThat(afterAMinuteOfCallsTaking(1))
        .containsExactly("d: retries are at 3% of the calls, against a usual 0%");
  }

  @Test
  void aFullHeapAndBusyProcessorsAreAlerts() {
    cpu = 95;
    heap = 91;
    assertThat(afterAMinuteOfCallsTaking(1)).hasSize(2);
    cpu = 90;
    assertThat(afterAMinuteOfCallsTaking(1)).singleElement().asString().contains("heap");
  }
}
