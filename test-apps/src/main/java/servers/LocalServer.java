package servers;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/**
 * A throwaway database server from this machine's own programs, on loopback. It offers TLS, has the
 * user {@code app} and the database {@code bank}, and ends with this JVM.
 */
public abstract class LocalServer {
  public static final String PASSWORD = "hunter2secret";

  static final boolean AS_ROOT = "root".equals(System.getProperty("user.name"));

  private final String program;
  private final List<File> folders = new ArrayList<>();

  /** Looks for the program in those folders, and then on the PATH. */
  LocalServer(String program, Stream<File> firstFolders) {
    this.program = program;
    firstFolders.forEach(folders::add);
    Stream.of(requireNonNull(System.getenv("PATH")).split(File.pathSeparator))
        .map(File::new)
        .forEach(folders::add);
  }

  /** Gives the port, once the server answers. */
  public final int start() throws IOException, InterruptedException {
    File tools =
        tools().orElseThrow(() -> new FileNotFoundException(program + " is not installed"));
    Path home = Files.createTempDirectory("outrigger-" + program);
    Runtime.getRuntime()
        .addShutdownHook(new Thread(new FutureTask<>(() -> stopAndDelete(tools, home))));
    run(
        home,
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=127.0.0.1",
        "-keyout",
        "server.key",
        "-out",
        "server.crt");
    int port = freePort();
    start(tools, home, port);
    return port;
  }

  public final boolean isInstalled() {
    return tools().isPresent();
  }

  abstract void start(File tools, Path home, int port) throws IOException, InterruptedException;

  abstract void stop(File tools, Path home) throws IOException, InterruptedException;

  static Process launch(Path home, List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(home.toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(home.resolve("output").toFile()))
        .start();
  }

  static void run(Path home, String... command) throws IOException, InterruptedException {
    if (launch(home, Arrays.asList(command)).waitFor() != 0) {
      throw failure(home, Arrays.toString(command));
    }
  }

  static IOException failure(Path home, String what) throws IOException {
    return new IOException(what + " failed: " + Files.readAllLines(home.resolve("output")));
  }

  /** Below the ports that the system hands out, so none takes it while the server sets up. */
  private static int freePort() throws IOException {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(10_000, 32_768);
      try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return probe.getLocalPort();
      } catch (BindException taken) {
        // Try another.
      }
    }
  }

  private Optional<File> tools() {
    return folders.stream().filter(folder -> new File(folder, program).canExecute()).findFirst();
  }

  private boolean stopAndDelete(File tools, Path home) throws IOException, InterruptedException {
    stop(tools, home);
    try (Stream<Path> files = Files.walk(home)) {
      return files.sorted(Comparator.reverseOrder()).map(Path::toFile).allMatch(File::delete);
    }
  }
}
