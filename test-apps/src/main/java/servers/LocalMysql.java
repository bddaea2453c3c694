package servers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MariaDB, from where Debian puts it or from the PATH; or MySQL, from {@code MYSQL_BASE}. */
public final class LocalMysql extends LocalServer {
  private static final List<String> ACCOUNTS =
      Arrays.asList(
          "create database bank;",
          "create user app@'127.0.0.1' identified by '" + PASSWORD + "';",
          "grant all on *.* to app@'127.0.0.1' with grant option;");

  private final boolean mariaDb;
  private volatile @Nullable Process server;

  private LocalMysql(boolean mariaDb, String program, File folder) {
    super(program, Stream.of(folder));
    this.mariaDb = mariaDb;
  }

  public static LocalMysql mariaDb() {
    return new LocalMysql(true, "mariadbd", new File("/usr/sbin"));
  }

  /** It is looked for by a program that MariaDB lacks, since that has a {@code mysqld} too. */
  public static LocalMysql mysql() {
    return new LocalMysql(false, "ibd2sdi", new File(System.getenv("MYSQL_BASE"), "bin"));
  }

  @Override
  void start(File tools, Path home, int port) throws IOException, InterruptedException {
    String program = tools + (mariaDb ? "/mariadbd" : "/mysqld");
    List<String> setUp = command(mariaDb ? "mariadb-install-db" : program, home);
    setUp.add(mariaDb ? "--skip-test-db" : "--initialize-insecure");
    run(home, setUp.toArray(new String[0]));

    List<String> command = command(program, home);
    Collections.addAll(
        command,
        "--port=" + port,
        "--bind-address=127.0.0.1",
        "--skip-name-resolve",
        "--socket=" + home.resolve("socket"),
        "--init-file=" + Files.write(home.resolve("accounts.sql"), ACCOUNTS),
        "--ssl-cert=" + home.resolve("server.crt"),
        "--ssl-key=" + home.resolve("server.key"),
        "--max-allowed-packet=64M",
        "--innodb-flush-log-at-trx-commit=0",
        "--skip-log-bin",
        "--loose-mysqlx=off");
    Process started = launch(home, command);
    server = started;
    while (Files.readAllLines(home.resolve("output")).stream()
        .noneMatch(line -> line.contains("ready for connections"))) {
      if (started.waitFor(50, MILLISECONDS)) {
        throw failure(home, program);
      }
    }
  }

  @Override
  void stop(File tools, Path home) throws InterruptedException {
    Process started = server;
    if (started != null) {
      started.destroyForcibly().waitFor();
    }
  }

  private static List<String> command(String program, Path home) {
    List<String> command =
        new ArrayList<>(
            Arrays.asList(program, "--no-defaults", "--datadir=" + home.resolve("data")));
    command.add("--tmpdir=" + home); // a starting server deletes every temporary table it finds
    if (AS_ROOT) {
      command.add("--user=root");
    }
    return command;
  }
}
