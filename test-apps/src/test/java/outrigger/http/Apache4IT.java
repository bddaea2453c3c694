package outrigger.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.http.HttpClientConnection;
import org.apache.http.HttpException;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.HttpRequestInterceptor;
import org.apache.http.HttpResponse;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.client.methods.HttpPut;
import org.apache.http.conn.ConnectionReleaseTrigger;
import org.apache.http.entity.EntityTemplate;
import org.apache.http.impl.client.BasicResponseHandler;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.DefaultServiceUnavailableRetryStrategy;
import org.apache.http.impl.client.HttpClients;
import org.apache.http.message.BasicHttpRequest;
import org.apache.http.protocol.HttpContext;
import org.apache.http.protocol.HttpRequestExecutor;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import outrigger.http.clients.Apache4Client;
import outrigger.http.clients.UrlConnectionClient;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** What only Apache's client has: entities, interceptors and retries of its own. */
class Apache4IT {
  private Server server;

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  @Test
  void aRequestThatCannotBeAbortedStillHasItsDeadline() throws Exception {
    server = new Server(false, Reply.ok(), Reply.hang());
    try (CloseableHttpClient client = HttpClients.createDefault()) {
      HttpHost host = HttpHost.create(server.url());
      client.execute(host, new BasicHttpRequest("GET", "/"), new BasicResponseHandler());
      Bean.protect(server.url() + "/slow", Contract.WITH_DEADLINE);
      Contract.socketTimesOut(() -> client.execute(host, new BasicHttpRequest("GET", "/slow?x=1")));
    }
  }

  @Test
  void aCompressedBodyIsGuardedBeneathItsDecompression() throws Exception {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write("the whole text".getBytes(UTF_8));
    }
    String body = zipped.toString("ISO-8859-1");
    String head = Reply.head(200, "Content-Length: " + body.length(), "Content-Encoding: gzip");
    server =
        new Server(
            false,
            Reply.answer(200, body, "Content-Encoding: gzip"),
            Reply.hangAfter(head + body.substring(0, 15)));
    Client client = new Apache4Client(Clients.APACHE_4_5);
    assertThat(client.get(server.url()).text()).isEqualTo("the whole text");
    Bean.protect(server.url(), Contract.WITH_DEADLINE);
    Contract.socketTimesOut(() -> client.get(server.url()).text());
  }

  @Test
  void theBodyCanStillBeCastToTheClientsOwnTypes() throws Exception {
    server = new Server(false, Reply.drip(200, Reply.Framing.LENGTH, 1000));
    Bean dep = Bean.protect(server.url(), "deadline = 30s");
    ((ConnectionReleaseTrigger) new Apache4Client(Clients.APACHE_4_5).get(server.url()).stream())
        .abortConnection();
    Expect.eventually("the server sees the connection close", server.hits().get(0)::isAbandoned);
    assertThat(dep.counts("Successes", "Failures")).containsExactly(1, 0);
  }

  @Test
  void anEntityThatOnlyClaimsToRepeatIsNotSentAgain() throws Exception {
    server = new Server(false, Reply.status(503), Reply.ok());
    Bean.protect(server.url(), "retry {}");
    InputStream once = new ByteArrayInputStream("the document".getBytes(UTF_8));
    HttpPut put = new HttpPut(server.url());
    put.setEntity(new EntityTemplate(out -> out.write(Response.rest(once).getBytes(UTF_8))));
    try (CloseableHttpClient client = HttpClients.createDefault()) {
      assertThat(client.execute(put).getStatusLine().getStatusCode()).isEqualTo(503);
    }
  }

  @Test
  void aCallFromAnInterceptorCountsOnItsOwnAndIsFreedByTheOuterDeadline() throws Exception {
    server = new Server(false, Reply.ok(), Reply.ok(), Reply.hang());
    Bean outer = Bean.protect(server.url() + "/orders", "");
    Bean inner = Bean.protect(server.url() + "/token", "retry {}");
    HttpRequestInterceptor login =
        (request, context) ->
            new UrlConnectionClient(Clients.URL_CONNECTION).get(server.url() + "/token");
    try (CloseableHttpClient client = HttpClients.custom().addInterceptorFirst(login).build()) {
      client.execute(new HttpGet(server.url() + "/orders"), new BasicResponseHandler());
      outer.configure(Contract.WITH_DEADLINE);
      Contract.socketTimesOut(() -> client.execute(new HttpGet(server.url() + "/orders")));
      assertThat(inner.counts("Calls", "Attempts", "Failures")).containsExactly(2, 2, 0);
      server.script(Reply.status(503, "Retry-After: 9"));
      Contract.socketTimesOut(() -> client.execute(new HttpGet(server.url() + "/orders")));
    }
  }

  @Test
  void theClientsOwnRetriesOfA503UseUpAttemptsAndEndAtTheDeadline() throws Exception {
    server = new Server(false, Reply.status(503));
    Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
    HttpGet get = new HttpGet(server.url());
    try (CloseableHttpClient eager = retrying503After(1);
        CloseableHttpClient patient = retrying503After(9000)) {
      eager.execute(get).close();
      assertThat(server.hits()).hasSize(4);
      assertThat(dep.count("Attempts")).isEqualTo(4);
      dep.configure(Contract.WITH_DEADLINE);
      Contract.socketTimesOut(() -> patient.execute(get));
    }
  }

  @Test
  void aPostThatTheApplicationsOwnExecutorWritesIsNotSentAgain() throws Exception {
    server = new Server(false, Reply.reset());
    Bean.protect(server.url(), Contract.FAST_RETRY);
    HttpRequestExecutor own =
        new HttpRequestExecutor() {
          @Override
          public HttpResponse execute(
              HttpRequest request, HttpClientConnection connection, HttpContext context)
              throws IOException, HttpException {
            doSendRequest(request, connection, context);
            return doReceiveResponse(request, connection, context);
          }
        };
    HttpPost post = new HttpPost(server.url());
    try (CloseableHttpClient client =
        HttpClients.custom().setRequestExecutor(own).disableAutomaticRetries().build()) {
      assertThatThrownBy(() -> client.execute(post)).isInstanceOf(IOException.class);
    }
    assertThat(server.hits()).hasSize(1);
  }

  private static CloseableHttpClient retrying503After(int millis) {
    return HttpClients.custom()
        .setServiceUnavailableRetryStrategy(
            new DefaultServiceUnavailableRetryStrategy(3, 1) {
              @Override
              public long getRetryInterval() {
                return millis;
              }
            })
        .build();
  }
}
