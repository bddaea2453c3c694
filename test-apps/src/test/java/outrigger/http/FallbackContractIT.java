package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Hit;
import outrigger.kit.Reply;

/** The fixed answer, and what is sent at most once. */
@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#http1")
class FallbackContractIT extends Contract {
  private static final String FALLBACK =
      "fallback.response { headers.Content-Type = application/json, body = \"[]\" }";

  @Test
  void itAnswersAFailureATimeoutAndARejection() throws Exception {
    given(WITH_DEADLINE + ", " + FALLBACK, Reply.status(500));
    for (int i = 0; i <= Client.POOL_SIZE; i++) {
      isFallback(get());
    }
    server.script(Reply.hang());
    isFallback(get());
    server.script(Reply.reset());
    isFallback(get());
    dep.invoke("forceOpen");
    isFallback(get());
    assertThat(dep.counts("Calls", "Fallbacks", "Successes")).containsExactly(8, 8, 0);
    dep.invoke("resetBreaker");
    server.script(Reply.ok());
    assertThat(get().text()).isEqualTo("ok");
  }

  @Test
  void aLiveAnswerAWriteAndShadowModeAreLeftAlone() throws Exception {
    given(FALLBACK, Reply.status(404), Reply.status(500));
    Response missing = get();
    assertThat(missing.header("X-Outrigger-Fallback")).isNull();
    assertThat(missing.text()).isEqualTo("status 404");
    assertThat(send("POST", false).text()).isEqualTo("status 500");
    dep.set("Mode", "shadow");
    assertThat(get().text()).isEqualTo("status 500");
    assertThat(dep.count("Fallbacks")).isZero();
  }

  @Test
  void itComesAfterTheRetriesAndAnswersAWriteThatIsListed() throws Exception {
    given(FAST_RETRY + ", fallback.methods = [GET, POST], " + FALLBACK, Reply.status(502));
    isFallback(get());
    assertThat(server.hits()).hasSize(3);
    isFallback(send("POST", false));
    dep.invoke("forceOpen");
    isFallback(send("POST", true));
    assertThat(server.hits()).hasSize(4);
  }

  @Test
  void aLargeAnswerArrivesWhole() throws Exception {
    String large =
        IntStream.range(0, 50_000).mapToObj(String::valueOf).collect(Collectors.joining());
    given("fallback.response { status = 503, body = \"" + large + "\" }", Reply.status(500));
    Response response = get();
    assertThat(response.status).isEqualTo(503);
    assertThat(response.text().equals(large)).as("the body is whole").isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 408, 503})
  void atMostOnceStopsTheClientsOwnResend(int status) throws Exception {
    given(
        "at-most-once = true",
        Reply.ok(),
        status == 0 ? Reply.reset() : Reply.status(status, "Retry-After: 0"),
        Reply.ok());
    get().text();
    catchThrowable(() -> send("POST", false).text());
    assertThat(server.hits()).extracting(Hit::body).containsExactly("", "the document");
  }

  @Test
  void atMostOnceLetsAPostSurviveAStaleConnectionIfItDidBefore() throws Exception {
    given("", Reply.ok());
    List<Boolean> survived = new ArrayList<>();
    for (String setting : Arrays.asList("false", "true")) {
      dep.configure("at-most-once = " + setting);
      get().text();
      Thread.sleep(50);
      server.dropConnections();
      Thread.sleep(150);
      server.script(Reply.ok());
      survived.add(catchThrowable(() -> send("POST", false).text()) == null);
      assertThat(server.hits().size()).isLessThanOrEqualTo(1);
    }
    assertThat(survived).isNotEqualTo(Arrays.asList(true, false));
  }

  private static void isFallback(Response response) throws Exception {
    assertThat(
            Arrays.asList(
                response.status,
                response.header("X-Outrigger-Fallback"),
                response.header("content-type"),
                response.text()))
        .containsExactly(200, "response", "application/json", "[]");
  }
}
