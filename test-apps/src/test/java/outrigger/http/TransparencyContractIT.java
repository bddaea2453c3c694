package outrigger.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/**
 * What a client does by itself looks the same to the server and to the application under the agent.
 */
@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("outrigger.http.Clients#http1")
class TransparencyContractIT extends Contract {
  private static final String EVERY_POLICY =
      "deadline = 10s, breaker {}, bulkhead {}, " + FAST_RETRY;

  @Test
  void redirectsCookiesChallengesAndCompression() throws Exception {
    given(EVERY_POLICY);
    List<List<String>> seen = new ArrayList<>();
    for (String mode : Arrays.asList("off", "enforce")) {
      dep.set("Mode", mode);
      server.script(login());
      seen.add(visit());
    }
    assertThat(seen.get(1)).isEqualTo(seen.get(0));
    assertThat(dep.counts("Calls", "Attempts", "Successes")).containsOnly(1);
    if (!kind.is(Trait.MINIMAL) && !kind.isReactor() && kind != Clients.URL_CONNECTION) {
      assertThat(seen.get(1)).hasSize(4);
      assertThat(seen.get(1).get(2)).contains("visit=1").contains("Basic ");
    }
  }

  @Test
  void allOfThemAgainInARetry() throws Exception {
    assumeLogsIn();
    Reply[] login = login();
    AtomicBoolean failedOnce = new AtomicBoolean();
    given(
        EVERY_POLICY,
        hit -> {
          boolean known = hit.headers.containsKey("Authorization");
          Reply last = known && !failedOnce.getAndSet(true) ? Reply.status(502) : login[2];
          (hit.line.contains("/start") ? login[0] : known ? last : login[1]).send(hit);
        });
    List<String> seen = visit();
    assertThat(seen.get(seen.size() - 1)).startsWith("200 ");
    assertThat(seen).filteredOn(line -> line.startsWith("GET /start?a=b")).hasSize(2);
    assertThat(dep.counts("Calls", "Attempts", "Successes")).containsExactly(1, 2, 1);
  }

  @Test
  void aCompressedBodyThatStallsThrows() throws Exception {
    String zipped = zip("the whole text");
    String head = Reply.head(200, "Content-Length: " + zipped.length(), "Content-Encoding: gzip");
    given(WITH_DEADLINE, Reply.hangAfter(head + zipped.substring(0, 15)));
    timesOut(() -> get().text());
  }

  @Test
  void aRetryDoesNotBringTheFirstHostTheCredentialsOfARedirect() throws Exception {
    assumeLogsIn();
    Server other = closedAfterwards(new Server(false, login()[1], Reply.status(502), Reply.ok()));
    given(EVERY_POLICY, Reply.status(302, "Location: " + other.url()));
    visit();
    assertThat(other.hits().get(1).headers).containsKey("Authorization");
    assertThat(server.hits()).hasSize(2).noneMatch(hit -> hit.headers.containsKey("Authorization"));
  }

  private void assumeLogsIn() {
    assumeFalse(
        kind.is(Trait.MINIMAL) || kind.isReactor() || kind == Clients.URL_CONNECTION,
        "it does not log in");
  }

  /** What the server saw, and then what the application did. */
  private List<String> visit() throws Exception {
    Request request = Request.get(server.url() + "/start?a=b");
    request.logsIn = true;
    try (Client visitor = kind.create()) {
      Response response = visitor.send(request);
      String result = response.status + " " + response.text();
      List<String> seen = new ArrayList<>();
      server.hits().forEach(hit -> seen.add(hit.line + " " + hit.headers));
      seen.add(result);
      return seen;
    }
  }

  private static Reply[] login() throws IOException {
    return new Reply[] {
      Reply.status(302, "Location: /private", "Set-Cookie: visit=1; Path=/"),
      Reply.status(401, "WWW-Authenticate: Basic realm=\"shop\""),
      Reply.answer(200, zip("the whole text"), "Content-Encoding: gzip")
    };
  }

  private static String zip(String text) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(text.getBytes(UTF_8));
    }
    return zipped.toString("ISO-8859-1");
  }
}
