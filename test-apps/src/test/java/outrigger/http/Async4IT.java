package outrigger.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.Future;
import org.apache.http.HttpResponse;
import org.apache.http.client.methods.HttpPost;
import org.apache.http.client.methods.HttpPut;
import org.apache.http.impl.nio.client.CloseableHttpAsyncClient;
import org.apache.http.impl.nio.client.HttpAsyncClients;
import org.apache.http.nio.entity.NByteArrayEntity;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Hit;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** What only HttpAsyncClient has: entities of its own, and an abort on the request. */
class Async4IT {
  private final CloseableHttpAsyncClient client = HttpAsyncClients.createDefault();
  private Server server;

  @BeforeEach
  void start() throws IOException {
    server = new Server(false, Reply.ok());
    client.start();
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
    client.close();
  }

  @Test
  void anEntityThatWouldRewindWronglyIsNotSentAgain() throws Exception {
    server.script(Reply.status(503), Reply.ok());
    Bean.protect(server.url(), Contract.FAST_RETRY);
    HttpPut put = new HttpPut(server.url());
    put.setEntity(new NByteArrayEntity("secret-payload".getBytes(UTF_8), 7, 7));
    client.execute(put, null).get();
    assertThat(server.hits()).extracting(Hit::body).containsExactly("payload");
  }

  @Test
  void anAbortEndsTheWaitForAPlace() throws Exception {
    server.script(Reply.hang());
    Bean dep = Bean.protect(server.url(), "bulkhead { max-concurrent = 1, max-wait = 30s }");
    client.execute(new HttpPost(server.url()), null);
    HttpPost waiting = new HttpPost(server.url());
    Future<HttpResponse> result = client.execute(waiting, null);
    waiting.abort();
    assertThat(result).isCancelled();
    Expect.eventually("it has left", () -> dep.count("InFlight") == 1);
  }

  @Test
  void norIsOneThatWasWrittenInPart() throws Exception {
    server.script(Reply.resetUnread());
    Bean dep = Bean.protect(server.url(), "retry.methods = [PUT], " + Contract.FAST_RETRY);
    HttpPut put = new HttpPut(server.url());
    put.setEntity(new NByteArrayEntity(new byte[64 << 20]));
    assertThatThrownBy(client.execute(put, null)::get).hasCauseInstanceOf(IOException.class);
    assertThat(dep.count("Attempts")).isOne();
  }
}
