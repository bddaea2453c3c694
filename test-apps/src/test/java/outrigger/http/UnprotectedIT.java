package outrigger.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLClassLoader;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import outrigger.kit.Bean;
import outrigger.kit.Fork;
import outrigger.kit.Reply;
import outrigger.kit.Server;
import outrigger.kit.Versions;

/** Users learn of a blind spot when the client loads, and not in an outage. */
class UnprotectedIT {
  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "jetty, Jetty's HttpClient",
        "async-http-client, AsyncHttpClient",
        "vertx, Vert.x's HttpClient",
        "grpc, gRPC",
        "okhttp-2.5, OkHttp in an unknown version"
      })
  void isNamedOnceInTheLogAndInTheAttribute(String library, String name) throws Exception {
    Fork run =
        Fork.java(
            Fork.AGENT,
            "-cp",
            Fork.classPath(Versions.jars(library)),
            User.class.getName(),
            library);
    assertThat(run.out).as("%s", run).containsExactly("[]", "[" + name + "]");
    assertThat(run.err)
        .filteredOn(line -> line.contains("not protected"))
        .containsExactly(
            "outrigger: the application has loaded " + name + ", whose calls are not protected");
  }

  @Test
  void aVersionThatIsNotKnownIsLeftWhollyAlone() throws Exception {
    try (Server server = new Server(false, Reply.status(503));
        URLClassLoader loader = Versions.newLoader("okhttp-2.5", "com.squareup.", "okio.")) {
      Bean dep = Bean.protect(server.url(), Contract.FAST_RETRY);
      Object builder = User.make(loader, "com.squareup.okhttp.Request$Builder");
      Object request =
          User.call(
              builder.getClass().getMethod("url", String.class).invoke(builder, server.url()),
              "build");
      Object client = User.make(loader, "com.squareup.okhttp.OkHttpClient");
      User.call(
          client.getClass().getMethod("newCall", request.getClass()).invoke(client, request),
          "execute");
      assertThat(server.hits()).hasSize(1);
      assertThat(dep.count("Calls")).isZero();
    }
  }

  @Test
  void theClientsThatAreProtectedAreListedAsSuch() throws Exception {
    try (Server server = new Server(false, Reply.ok())) {
      for (String kind :
          "APACHE_3 APACHE_4_5 APACHE_5 ASYNC_4_1 ASYNC_5 OKHTTP_2 REACTOR".split(" ")) {
        try (Client client = Clients.valueOf(kind).create()) {
          client.get(server.url()).text();
        }
      }
    }
    assertThat((String[]) Bean.AGENT.get("Instrumented"))
        .contains(
            "Commons HttpClient 3",
            "Apache HttpClient 4",
            "Apache HttpClient 5",
            "Apache HttpAsyncClient 4",
            "Apache HttpClient 5, async",
            "OkHttp",
            "Reactor Netty");
    assertThat((String[]) Bean.AGENT.get("Unprotected")).isSubsetOf("OkHttp in an unknown version");
  }

  /** Makes a client twice, and prints the attribute before and after. None of them connects. */
  public static final class User {
    public static void main(String[] arguments) throws Exception {
      Object vertx =
          arguments[0].equals("vertx")
              ? Class.forName("io.vertx.core.Vertx").getMethod("vertx").invoke(null)
              : null;
      printUnprotected();
      for (int i = 0; i < 2; i++) {
        makeClient(arguments[0], vertx);
      }
      printUnprotected();
      System.exit(0);
    }

    private static Object makeClient(String library, Object vertx) throws Exception {
      ClassLoader loader = User.class.getClassLoader();
      switch (library) {
        case "jetty":
          return make(loader, "org.eclipse.jetty.client.HttpClient");
        case "async-http-client":
          return make(loader, "org.asynchttpclient.DefaultAsyncHttpClient");
        case "vertx":
          return call(vertx, "createHttpClient");
        case "grpc":
          Class<?> builder = Class.forName("io.grpc.inprocess.InProcessChannelBuilder");
          return call(builder.getMethod("forName", String.class).invoke(null, "shop"), "build");
        default:
          return make(loader, "com.squareup.okhttp.OkHttpClient");
      }
    }

    static Object make(ClassLoader loader, String className) throws Exception {
      return loader.loadClass(className).getConstructor().newInstance();
    }

    static Object call(Object owner, String method) throws Exception {
      return owner.getClass().getMethod(method).invoke(owner);
    }

    private static void printUnprotected() {
      System.out.println(Arrays.toString((String[]) Bean.AGENT.get("Unprotected")));
    }
  }
}
