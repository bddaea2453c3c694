package outrigger.management;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.net.SocketTimeoutException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.http.Client;
import outrigger.http.Clients;
import outrigger.http.clients.UrlConnectionClient;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Reply;
import outrigger.kit.Server;

class BeansIT {
  private final Bean dep = Bean.protect("d.invalid", "deadline = 2s");

  static Stream<Arguments> attributes() {
    return Stream.of(
        Arguments.of("DeadlineMillis", 2000L, 300L, -1L),
        Arguments.of("AttemptTimeoutMillis", 0L, 300L, -1L),
        Arguments.of("MaxAttempts", 1, 5, 0),
        Arguments.of("RetryBudgetPercent", 0.0, 12.5, Double.NaN),
        Arguments.of("FailureRatePercent", 0.0, 25.0, 150.0),
        Arguments.of("OpenForMillis", 0L, 1500L, 0L),
        Arguments.of("MaxConcurrent", 0, 7, -5),
        Arguments.of("Mode", "enforce", "off", "of\"f"));
  }

  @ParameterizedTest
  @MethodSource("attributes")
  void anAttributeReadsBackTheValueInForceAndRefusesABadOne(
      String attribute, Object initial, Object good, Object bad) {
    assertThat(dep.get(attribute)).isEqualTo(initial);
    dep.set(attribute, good);
    Object overrides = Bean.AGENT.get("Overrides");
    Throwable refusal = catchThrowable(() -> dep.set(attribute, bad));
    assertThat(refusal)
        .hasMessageContaining("expected")
        .rootCause()
        .isExactlyInstanceOf(IllegalArgumentException.class);
    assertThat(dep.get(attribute)).isEqualTo(good);
    assertThat(Bean.AGENT.get("Overrides")).isEqualTo(overrides);
  }

  @Test
  void anOverrideAppliesWholeOrNotAtAll() {
    assertThatThrownBy(() -> dep.configure("deadline = 1s, retyr {}"))
        .hasMessageContaining("did you mean \"retry\"");
    assertThat(dep.count("DeadlineMillis")).isEqualTo(2000);
    dep.set("AttemptTimeoutMillis", 5000L);
    assertThat(dep.count("AttemptTimeoutMillis")).isEqualTo(2000);
    assertThat((String) Bean.AGENT.get("EffectiveConfig"))
        .contains("match = [\"d.invalid\"]", "deadline = 2s");
  }

  @Test
  void aDestinationComesAndGoesWithItsSettings() {
    Bean.AGENT.configure("destinations.\"a,b=*\".match = odd.invalid");
    ObjectName odd = Bean.destination(ObjectName.quote("a,b=*")).name();
    assertThat(Bean.server().isRegistered(odd)).isTrue();
    Bean.AGENT.invoke("clearOverrides");
    assertThat(Bean.server().isRegistered(odd)).isFalse();
    assertThat(Bean.AGENT.get("Overrides")).isEqualTo("");
  }

  @Test
  void aDiscoveredDestinationIsSteeredLikeANamedOne() throws Exception {
    try (Server server = new Server(false, Reply.after(50, Reply.status(500)), Reply.hang())) {
      Client client = new UrlConnectionClient(Clients.URL_CONNECTION);
      client.get(server.url()).text();
      Bean discovered = Bean.destination(ObjectName.quote(server.url()));
      assertThat((Double) discovered.get("LatencyP50Millis")).isBetween(48.0, 2000.0);
      assertThat(discovered.get("FailureRate")).isEqualTo(100.0);
      discovered.set("DeadlineMillis", 100L);
      Expect.endsAfter(
          100, SocketTimeoutException.class, server.url(), () -> client.get(server.url()));

      discovered.invoke("forceOpen");
      assertThat(discovered.get("BreakerState")).isEqualTo("FORCED_OPEN");
      server.script(Reply.ok());
      Bean.AGENT.set("Mode", "off");
      assertThat(client.get(server.url()).text()).isEqualTo("ok");
      assertThat(discovered.count("Calls")).isEqualTo(2);
      discovered.invoke("resetBreaker");
      discovered.invoke("resetCounters");
      assertThat(discovered.counts("Calls", "Timeouts", "BreakerOpenings")).containsOnly(0);
      assertThat((String[]) Bean.AGENT.get("Instrumented")).contains("HttpURLConnection");
    }
  }

  @Test
  void changesAreNotificationsOfBothBeansAndRecentEvents() throws Exception {
    List<String> heard = new CopyOnWriteArrayList<>();
    NotificationListener listener =
        (sent, bean) -> heard.add(bean + " " + sent.getType() + " " + sent.getMessage());
    Bean.server().addNotificationListener(Bean.AGENT.name(), listener, null, "agent");
    Bean.server().addNotificationListener(dep.name(), listener, null, "destination");
    String opening =
        dep.name().getKeyProperty("name") + ": breaker FORCED_OPEN: forced by an operator";

    dep.invoke("forceOpen");
    Bean.AGENT.set("Mode", "shadow");

    Expect.eventually(
        "all are heard", () -> heard.contains("agent outrigger.settings override: mode = shadow"));
    Bean.server().removeNotificationListener(Bean.AGENT.name(), listener);
    assertThat(heard)
        .contains("agent outrigger.breaker " + opening, "destination outrigger.breaker " + opening);
    assertThat((String[]) Bean.AGENT.get("RecentEvents"))
        .hasSizeLessThan(101)
        .anyMatch(line -> line.endsWith("Z " + opening));
  }

  @Test
  void manyHostsKeepABoundedNumberOfBeans() throws Exception {
    Bean.AGENT.configure("max-discovered = 5");
    for (int i = 0; i < 30; i++) {
      try (Server server = new Server(false, Reply.ok())) {
        new UrlConnectionClient(Clients.URL_CONNECTION).get(server.url()).text();
      }
    }
    assertThat(Bean.server().queryNames(new ObjectName("outrigger:type=Destination,*"), null))
        .hasSizeBetween(6, 7);
  }

  @Test
  void everythingIsDescribedAndOfAPlainType() throws Exception {
    for (Bean bean : Arrays.asList(Bean.AGENT, dep)) {
      MBeanInfo info = Bean.server().getMBeanInfo(bean.name());
      for (MBeanAttributeInfo attribute : info.getAttributes()) {
        assertThat(attribute.getDescription()).endsWith(".");
        assertThat(attribute.getType())
            .isIn("int", "long", "double", "java.lang.String", "[Ljava.lang.String;");
        assertThat(bean.get(attribute.getName())).isNotNull();
      }
      for (MBeanOperationInfo operation : info.getOperations()) {
        assertThat(operation.getDescription()).endsWith(".");
        assertThat(operation.getSignature())
            .allMatch(parameter -> parameter.getName().matches("hocon|.*[mM]illis"));
      }
    }
    assertThat(Bean.server().getMBeanInfo(dep.name()).getAttributes())
        .anyMatch(
            attribute ->
                attribute.getDescription().startsWith("deadline: The time for a whole call"));
  }
}
