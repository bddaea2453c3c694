package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.net.Authenticator;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.util.concurrent.Executors;
import javax.net.ssl.HttpsURLConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import outrigger.http.clients.UrlConnectionClient;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** What only the JDK's client has: a call made in steps, and getters that swallow errors. */
class UrlConnectionIT {
  private Server server;

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private HttpURLConnection open(Request request) throws IOException {
    return UrlConnectionClient.open(request);
  }

  @Test
  void theApplicationGetsTheJdksOwnObjects() throws Exception {
    server = new Server(true, Reply.status(503), Reply.drip(200, Reply.Framing.CHUNKED, 2));
    Bean dep = Bean.protect(server.url(), "deadline = 30s, retry {}");
    HttpsURLConnection connection = (HttpsURLConnection) open(Request.get(server.url()));
    connection.connect();
    assertThat(connection.getServerCertificates()).hasSize(1);
    assertThat(connection.getInputStream().getClass().getName()).endsWith("$HttpInputStream");
    assertThat(connection.getCipherSuite()).isNotEmpty();
    assertThat(Response.rest(connection.getInputStream())).isEqualTo("xx");
    assertThat(dep.counts("Calls", "Attempts")).containsExactly(1, 2);
  }

  @Test
  void afterTheAgentsErrorEveryGetterAgreesAndNothingIsSent() throws Exception {
    server = new Server(false, Reply.ok());
    Bean dep = Bean.protect(server.url(), "");
    dep.invoke("forceOpen");
    HttpURLConnection connection = open(new Request("POST", server.url()).with("", true));
    Expect.refused(ConnectException.class, "breaker", connection::getOutputStream);
    dep.invoke("resetBreaker");
    Expect.refused(ConnectException.class, "breaker", connection::getOutputStream);
    Expect.refused(ConnectException.class, "breaker", connection::getResponseCode);
    assertThat(connection.getHeaderField("Content-Length")).isNull();
    assertThat(connection.getErrorStream()).isNull();
    assertThat(server.connections()).isZero();
    assertThat(dep.count("Calls")).isEqualTo(1);
  }

  @Test
  void aGetThatIsGivenABodyIsAPost() throws Exception {
    server = new Server(false, Reply.status(503), Reply.ok());
    Bean dep = Bean.protect(server.url(), "retry {}, methods = [POST]");
    HttpURLConnection connection = open(Request.get(server.url()).with("", false));
    connection.connect();
    connection.getOutputStream().write('x');
    assertThat(connection.getResponseCode()).isEqualTo(503);
    assertThat(dep.counts("Calls", "Attempts")).containsOnly(1);
  }

  @Test
  void aCheckThatOnlyConnectsIsASuccessAndHoldsNoPlace() throws Exception {
    server = new Server(false, Reply.ok());
    Bean dep = Bean.protect(server.url(), "bulkhead.max-concurrent = 1");
    for (int i = 0; i < 3; i++) {
      HttpURLConnection connection = open(Request.get(server.url()));
      Expect.inBackground(
              Executors.callable(
                  () -> assertThatCode(connection::connect).doesNotThrowAnyException()))
          .get();
      connection.disconnect();
    }
    assertThat(dep.count("Successes")).isEqualTo(3);
  }

  @Test
  void aDeadlineThatPassesBetweenStepsSendsNothingAndSparesTheBreaker() throws Exception {
    server = new Server(false, Reply.ok());
    Bean dep = Bean.protect(server.url(), "deadline = 400ms, breaker.consecutive-failures = 1");
    HttpURLConnection connection = open(new Request("POST", server.url()).with("", false));
    connection.getOutputStream().write('x');
    Thread.sleep(450);
    assertThat(
            Expect.refused(SocketTimeoutException.class, "deadline", connection::getResponseCode))
        .hasMessageEndingWith("had not been sent");
    assertThat(server.hits()).isEmpty();
    assertThat(dep.get("BreakerState")).isEqualTo("CLOSED");
  }

  @Test
  void anAnsweredChallengeIsPartOfOneAttempt() throws Exception {
    server =
        new Server(
            false,
            Reply.status(401, "WWW-Authenticate: Basic realm=\"shop\""),
            Reply.status(503),
            Reply.ok());
    Bean dep = Bean.protect(server.url(), "retry {}");
    Authenticator.setDefault(
        new Authenticator() {
          @Override
          protected PasswordAuthentication getPasswordAuthentication() {
            return new PasswordAuthentication("app", "secret".toCharArray());
          }
        });
    try {
      assertThat(open(Request.get(server.url())).getResponseCode()).isEqualTo(200);
    } finally {
      Authenticator.setDefault(null);
    }
    assertThat(server.hits().get(2).headers).containsKey("Authorization");
    assertThat(dep.counts("Calls", "Attempts")).containsExactly(1, 2);
  }

  @Test
  void aConnectionThatIsDroppedMidwayCanBeCollected() throws Exception {
    server = new Server(false, Reply.ok());
    Bean.protect(server.url(), "retry {}");
    HttpURLConnection connection = open(new Request("POST", server.url()).with("", true));
    connection.getOutputStream().write('x');
    WeakReference<Object> dropped = new WeakReference<>(connection);
    connection = null;
    Expect.eventually(
        "it is collected",
        () -> {
          System.gc();
          return dropped.get() == null;
        });
  }

  @Test
  void theAnswerToAnUploadThatFailedIsNeitherRefusedNorASecondCall() throws Exception {
    server = new Server(false, Reply.resetUnread());
    Bean dep = Bean.protect(server.url(), "breaker.consecutive-failures = 1");
    HttpURLConnection connection = open(new Request("POST", server.url()).with("", true));
    OutputStream out = connection.getOutputStream();
    Expect.eventually(
        "a write fails", () -> catchThrowable(() -> out.write(new byte[65_536])) != null);
    assertThatThrownBy(connection::getResponseCode).hasMessageNotContaining("outrigger");
    assertThat(dep.counts("Calls", "Failures")).containsOnly(1);
  }

  @Test
  void anUploadThatTheApplicationLeavesShortIsNoFailureOfTheServer() throws Exception {
    server = new Server(false, Reply.ok());
    Bean dep = Bean.protect(server.url(), "");
    HttpURLConnection connection = open(new Request("POST", server.url()).with("", false));
    connection.setFixedLengthStreamingMode(10);
    assertThatThrownBy(connection.getOutputStream()::close).isInstanceOf(IOException.class);
    assertThat(dep.counts("Failures", "InFlight")).containsOnly(0);
  }

  @Test
  void aConnectThatMayBecomeAPostGetsNoFallback() throws Exception {
    server = new Server(false, Reply.ok());
    String url = server.url();
    Bean.protect(url, "fallback.response.body = none").invoke("forceOpen");
    HttpURLConnection post = (HttpURLConnection) new URL(url).openConnection();
    post.setDoOutput(true);
    assertThatThrownBy(post::connect).isInstanceOf(ConnectException.class);
    HttpURLConnection get = (HttpURLConnection) new URL(url).openConnection();
    get.connect();
    assertThat(Response.rest(get.getInputStream())).isEqualTo("none");
  }

  @Test
  void aStreamedPostThatWasRefusedByAFaultStaysUnsent() throws Exception {
    server = new Server(false, Reply.ok());
    Bean.protect(server.url(), "faults.refuse.first = 1");
    HttpURLConnection post =
        UrlConnectionClient.open(new Request("POST", server.url()).with("x", true));
    assertThatThrownBy(post::getOutputStream).isInstanceOf(ConnectException.class);
    assertThatThrownBy(post::getOutputStream).isInstanceOf(ConnectException.class);
    assertThat(server.connections()).isZero();
  }
}
