package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import org.apache.hc.client5.http.async.methods.SimpleHttpRequest;
import org.apache.hc.client5.http.async.methods.SimpleRequestBuilder;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.async.CloseableHttpAsyncClient;
import org.apache.hc.client5.http.impl.async.HttpAsyncClients;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import outrigger.kit.Bean;
import outrigger.kit.Hit;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** What only Apache 5 has: trailers, and retries of its own after a 503. */
class Apache5IT {
  private final CloseableHttpClient client = HttpClients.createDefault();
  private Server server;

  @BeforeEach
  void start() throws IOException {
    server = new Server(false, Reply.ok());
    client.execute(new HttpGet(server.url()), response -> null);
  }

  @AfterEach
  void stop() throws IOException {
    client.close();
    server.close();
  }

  @Test
  void trailersStillArrive() throws Exception {
    server.script(
        Reply.hangAfter(
            Reply.head(200, "Transfer-Encoding: chunked") + "1\r\nx\r\n0\r\nSum: 7\r\n\r\n"));
    Bean.protect(server.url(), "deadline = 10s");
    String trailers =
        client.execute(
            new HttpGet(server.url()),
            response ->
                EntityUtils.toString(response.getEntity())
                    + response.getEntity().getTrailers().get());
    assertThat(trailers).isEqualTo("x[Sum: 7]");
  }

  @Test
  void itsOwnBackoffEndsAtTheDeadline() {
    server.script(Reply.status(503, "Retry-After: 9"));
    Bean.protect(server.url(), Contract.WITH_DEADLINE);
    Contract.socketTimesOut(() -> client.execute(new HttpGet(server.url()), response -> null));
    assertThat(server.hits()).hasSize(1);
  }

  @Test
  void itsOwnResendOfAPostIsLeftAloneAndCounted() throws Exception {
    server.script(Reply.status(503));
    Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
    client.execute(new HttpPost(server.url()), response -> null);
    assertThat(server.hits()).hasSize(2);
    assertThat(dep.counts("Calls", "Attempts")).containsExactly(1, 2);
  }

  @Test
  void theSimpleAsynchronousMessagesAreRetriedWholeOrPassedThrough() throws Exception {
    Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
    SimpleHttpRequest put =
        SimpleRequestBuilder.put(server.url())
            .setBody("the document", ContentType.TEXT_PLAIN)
            .build();
    try (CloseableHttpAsyncClient async = HttpAsyncClients.createDefault()) {
      async.start();
      server.script(Reply.status(503), Reply.status(503), Reply.answer(503, "still down"));
      assertThat(async.execute(put, null).get().getBodyText()).isEqualTo("still down");
      assertThat(server.hits()).hasSize(3).extracting(Hit::body).containsOnly("the document");
      dep.set("Mode", "off");
      server.script(Reply.ok());
      assertThat(async.execute(put, null).get().getBodyText()).isEqualTo("ok");
    }
    assertThat(dep.count("Calls")).isEqualTo(1);
  }

  @Test
  void aRequestThatWasCancelledBeforehandIsNotSent() {
    server.script(Reply.ok());
    HttpPost post = new HttpPost(server.url());
    post.cancel();
    assertThat(catchThrowable(() -> client.execute(post, response -> null))).isNotNull();
    assertThat(server.hits()).isEmpty();
  }
}
