package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.PostgreSQLContainer;
import outrigger.kit.Fork;
import outrigger.kit.Listener;

/**
 * One throwaway PostgreSQL server for all tests: from Docker if it runs, else from this machine.
 */
final class Postgres {
  static final String PASSWORD = "hunter2secret";

  /** A session that asks for synchronous commits waits for a standby that never comes. */
  private static final String OPTIONS =
      "-c fsync=off -c synchronous_standby_names=absent -c synchronous_commit=local -c deadlock_timeout=100ms";

  private static InetSocketAddress address;

  private Postgres() {}

  static synchronized InetSocketAddress address() throws Exception {
    if (address == null) {
      address =
          DockerClientFactory.instance().isDockerAvailable() ? startContainer() : startLocally();
    }
    return address;
  }

  private static InetSocketAddress startContainer() {
    PostgreSQLContainer<?> container = new PostgreSQLContainer<>("postgres:15-alpine");
    container.withUsername("app").withPassword(PASSWORD).withCommand("postgres " + OPTIONS).start();
    return InetSocketAddress.createUnresolved(container.getHost(), container.getFirstMappedPort());
  }

  private static InetSocketAddress startLocally() throws Exception {
    Optional<File> tools = findTools();
    String reason = "PostgreSQL is needed: neither Docker runs here nor is initdb installed";
    assertThat(tools.isPresent() || !"true".equals(System.getenv("CI"))).as(reason).isTrue();
    assumeTrue(tools.isPresent(), reason);

    String data = System.getProperty("java.io.tmpdir") + "/outrigger-postgres-" + UUID.randomUUID();
    int port = Listener.freePort();
    run(
        tools.get() + "/initdb",
        "--no-sync",
        "--auth=trust",
        "--username=app",
        "--no-locale",
        "--encoding=UTF8",
        data);
    String options = OPTIONS + " -h 127.0.0.1 -c unix_socket_directories= -p " + port;
    run(tools.get() + "/pg_ctl", "start", "--wait", "-D", data, "-l", data + "/log", "-o", options);
    Runtime.getRuntime()
        .addShutdownHook(new Thread(new FutureTask<>(() -> stop(tools.get(), data))));
    return InetSocketAddress.createUnresolved("127.0.0.1", port);
  }

  private static Object stop(File tools, String data) throws Exception {
    run(tools + "/pg_ctl", "stop", "--mode=immediate", "-D", data);
    try (Stream<Path> files = Files.walk(Paths.get(data))) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    }
    return null;
  }

  /** On the PATH, or where Debian puts them. */
  private static Optional<File> findTools() {
    File[] debian = new File("/usr/lib/postgresql").listFiles();
    return Stream.concat(
            Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(File::new),
            Stream.of(debian == null ? new File[0] : debian)
                .map(version -> new File(version, "bin")))
        .filter(folder -> new File(folder, "initdb").canExecute())
        .findFirst();
  }

  /** The server refuses to run as root. */
  private static void run(String... words) throws Exception {
    List<String> command = new ArrayList<>(Arrays.asList(words));
    if (System.getProperty("user.name").equals("root")) {
      command.addAll(0, Arrays.asList("runuser", "-u", "postgres", "--"));
    }
    Fork.command(command);
  }
}
