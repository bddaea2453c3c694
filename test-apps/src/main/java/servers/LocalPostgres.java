package servers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** PostgreSQL, from where Debian puts it or from the PATH. */
public final class LocalPostgres extends LocalServer {
  /** A session that asks for synchronous commits waits for a standby that never comes. */
  public static final String OPTIONS =
      "-c fsync=off -c synchronous_standby_names=absent -c synchronous_commit=local -c deadlock_timeout=100ms"
          + " -c max_prepared_transactions=10";

  public LocalPostgres() {
    super("initdb", debianFolders());
  }

  @Override
  void start(File tools, Path home, int port) throws IOException, InterruptedException {
    if (AS_ROOT) {
      run(home, "chown", "-R", "postgres", ".");
    }
    runAsOwner(
        home,
        tools + "/initdb",
        "--no-sync",
        "--auth=trust",
        "--username=app",
        "--no-locale",
        "--encoding=UTF8",
        "data");
    String options =
        OPTIONS
            + " -h 127.0.0.1 -c unix_socket_directories= -p "
            + port
            + " -c ssl=on -c ssl_cert_file=../server.crt -c ssl_key_file=../server.key";
    runAsOwner(
        home, tools + "/pg_ctl", "start", "--wait", "-D", "data", "-l", "data/log", "-o", options);
    run(home, tools + "/createdb", "--host=127.0.0.1", "--port=" + port, "--username=app", "bank");
  }

  @Override
  void stop(File tools, Path home) throws IOException, InterruptedException {
    runAsOwner(home, tools + "/pg_ctl", "stop", "--mode=immediate", "-D", "data");
  }

  private static Stream<File> debianFolders() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return Stream.of(versions == null ? new File[0] : versions)
        .map(version -> new File(version, "bin"));
  }

  /** The server refuses to run as root. */
  private static void runAsOwner(Path home, String... words)
      throws IOException, InterruptedException {
    Stream<String> prefix = AS_ROOT ? Stream.of("runuser", "-u", "postgres", "--") : Stream.empty();
    run(home, Stream.concat(prefix, Stream.of(words)).toArray(String[]::new));
  }
}
