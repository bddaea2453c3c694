package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import feign.Feign;
import feign.RequestLine;
import feign.Retryer;
import java.net.ConnectException;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.ws.rs.client.ClientBuilder;
import okhttp3.ResponseBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.http.client.OkHttp3ClientHttpRequestFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.http.client.reactive.ClientHttpConnector;
import org.springframework.http.client.reactive.HttpComponentsClientHttpConnector;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClient;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Listener;
import outrigger.kit.Reply;
import outrigger.kit.Server;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import retrofit2.Call;
import retrofit2.Retrofit;
import retrofit2.http.GET;

/** The agent has no code for any of these. They are protected by the clients beneath them. */
class FrameworksIT {
  interface FeignApi {
    @RequestLine("GET /")
    String get();
  }

  interface RetrofitApi {
    @GET("/")
    Call<ResponseBody> get();
  }

  interface Getter {
    String get(String url) throws Exception;
  }

  static Stream<Arguments> frameworks() {
    return Stream.of(
        named("RestTemplate", restTemplate(new SimpleClientHttpRequestFactory())),
        named("RestTemplate on Apache", restTemplate(new HttpComponentsClientHttpRequestFactory())),
        named("RestTemplate on OkHttp", restTemplate(new OkHttp3ClientHttpRequestFactory())),
        named("WebClient", webClient(new ReactorClientHttpConnector())),
        named("WebClient on Apache", webClient(new HttpComponentsClientHttpConnector())),
        named(
            "Feign",
            url -> Feign.builder().retryer(Retryer.NEVER_RETRY).target(FeignApi.class, url).get()),
        named(
            "Retrofit",
            url ->
                new Retrofit.Builder()
                    .baseUrl(url)
                    .build()
                    .create(RetrofitApi.class)
                    .get()
                    .execute()
                    .body()
                    .string()),
        named("Jersey", url -> ClientBuilder.newClient().target(url).request().get(String.class)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("frameworks")
  void hasRetriesADeadlineAndABreakerAndCountsOnce(String name, Getter framework) throws Exception {
    try (Server server = new Server(false, Reply.ok())) {
      framework.get(server.url());
      Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
      server.script(Reply.status(503), Reply.status(502), Reply.ok());
      assertThat(framework.get(server.url())).isEqualTo("ok");
      assertThat(dep.counts("Calls", "Attempts", "Successes")).containsExactly(1, 3, 1);

      dep.configure(Contract.WITH_DEADLINE);
      for (Reply late : Arrays.asList(Reply.hang(), Reply.drip(200, Reply.Framing.CLOSE, 1000))) {
        server.script(late);
        Contract.socketTimesOut(() -> throwAgentsError(framework, server));
      }
      dep.invoke("forceOpen");
      Expect.refused(ConnectException.class, "breaker", () -> throwAgentsError(framework, server));
      assertThat(dep.counts("Calls", "Timeouts", "InFlight")).containsExactly(4, 2, 0);
    }
  }

  @Test
  void webClientNeverRepeatsABodyAndRetriesOneThatWasNeverAskedFor() throws Exception {
    try (Server server = new Server(false, Reply.status(503), Reply.ok())) {
      String refusing = "http://127.0.0.1:" + Listener.freePort();
      Bean dep = Bean.protect("127.0.0.1", Contract.FAST_RETRY);
      for (String url : Arrays.asList(server.url(), refusing)) {
        Mono<String> put =
            WebClient.create()
                .put()
                .uri(url)
                .bodyValue("the document")
                .retrieve()
                .bodyToMono(String.class);
        assertThat(catchThrowable(put::block)).isNotNull();
      }
      assertThat(server.hits()).hasSize(1);
      assertThat(dep.counts("Calls", "Attempts")).containsExactly(2, 4);
    }
  }

  @Test
  void reactorsWebSocketIsLeftAlone() throws Exception {
    try (NettyServer echo = new NettyServer(false)) {
      Bean dep = Bean.protect("127.0.0.1:" + echo.port(), Contract.WITH_DEADLINE);
      String answer =
          HttpClient.create()
              .websocket()
              .uri("ws://127.0.0.1:" + echo.port() + "/echo")
              .handle(
                  (in, out) ->
                      out.sendString(Mono.just("hello")).then().thenMany(in.receive().asString()))
              .blockFirst();
      assertThat(answer).isEqualTo("hello");
      assertThat(dep.count("Calls")).isZero();
    }
  }

  /** Each framework wraps it in an exception of its own. */
  private static void throwAgentsError(Getter framework, Server server) throws Throwable {
    Throwable error = catchThrowable(() -> framework.get(server.url()));
    while (error != null && error.getCause() != null) {
      error = error.getCause();
    }
    if (error != null) {
      throw error;
    }
  }

  private static Arguments named(String name, Getter getter) {
    return Arguments.of(name, getter);
  }

  private static Getter restTemplate(ClientHttpRequestFactory factory) {
    return url -> new RestTemplate(factory).getForObject(url, String.class);
  }

  private static Getter webClient(ClientHttpConnector connector) {
    WebClient client = WebClient.builder().clientConnector(connector).build();
    return url -> client.get().uri(url).retrieve().bodyToMono(String.class).block();
  }
}
