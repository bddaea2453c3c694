package outrigger.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.SynchronousQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.http.EveryClient;
import outrigger.kit.Fork;
import outrigger.kit.Reply;
import outrigger.kit.Server;
import outrigger.kit.Versions;

/**
 * No lookup leaves the JVM: the resolver is a hosts file of the test's, or on Java 8 a stand-in.
 */
class NameLookupIT {
  @TempDir Path folder;

  @Test
  void theDeadlineHoldsWhileANameIsLookedUp() throws Exception {
    Path hosts = folder.resolve("hosts");
    Fork.command(Arrays.asList("mkfifo", hosts.toString())); // opening it hangs
    Fork run =
        Fork.java(
            Fork.agentWith(folder, "defaults.http.deadline = 1s"),
            "-Djdk.net.hosts.file=" + hosts,
            "-Dlibraries=" + System.getProperty("libraries", ".*"),
            "-cp",
            System.getProperty("java.class.path"),
            WithHungResolver.class.getName(),
            EveryClient.class.getName(),
            "http://stuck.invalid:80",
            "http://stuck.invalid:80");
    assertThat(run.out)
        .hasSize(2 * (int) EveryClient.count())
        .allSatisfy(
            error ->
                assertThat(error)
                    .contains(
                        "TimeoutException: outrigger: http://stuck.invalid:80: deadline of 1s exceeded"))
        .anyMatch(error -> error.endsWith("had not been sent"))
        .noneMatch(error -> error.endsWith("had been sent"));
  }

  @Test
  void aNameResolvesOrFailsAsItDoesWithoutTheAgent() throws Exception {
    assumeTrue(Versions.java() > 8, "Java 8 has no hosts file of its own");
    try (Server server = new Server(false, Reply.ok())) {
      Path hosts = Files.write(folder.resolve("hosts"), "127.0.0.1 known.invalid".getBytes(UTF_8));
      Fork run =
          Fork.java(
              Fork.agentWith(folder, "defaults.http.deadline = 30s"),
              "-Djdk.net.hosts.file=" + hosts,
              "-cp",
              Fork.classPath(),
              Programs.Get.class.getName(),
              "http://known.invalid:" + server.port(),
              "http://unknown.invalid");
      assertThat(run.out).containsExactly("200", "java.net.UnknownHostException: unknown.invalid");
    }
  }

  /** Runs another program, on Java 8 with a name service that never answers. */
  public static final class WithHungResolver {
    public static void main(String[] arguments) throws Exception {
      if (Versions.java() == 8) {
        Class<?>[] service = {Class.forName("sun.net.spi.nameservice.NameService")};
        Object hung =
            Proxy.newProxyInstance(
                null, service, (proxy, method, given) -> new SynchronousQueue<>().take());
        Field services = InetAddress.class.getDeclaredField("nameServices");
        services.setAccessible(true);
        services.set(null, Collections.singletonList(hung));
      }
      Object urls = Arrays.copyOfRange(arguments, 1, arguments.length);
      Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, urls);
    }
  }
}
