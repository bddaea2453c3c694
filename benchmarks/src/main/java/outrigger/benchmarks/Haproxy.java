package outrigger.benchmarks;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;

/** HAProxy in front of the {@link Origin}, with kept connections on both sides and no log. */
final class Haproxy implements AutoCloseable {
  private static final String SETTINGS =
      """
      global
        nbthread 1
      defaults
        mode http
        timeout connect 30s
        timeout client 30s
        timeout server 30s
      listen hop
        bind 127.0.0.1:%d
        server origin 127.0.0.1:%d
      """;

  final int port;
  private final Process process;

  Haproxy(int originPort) throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = probe.getLocalPort();
    }
    Path settings =
        Files.writeString(
            Path.of(Jars.TARGET + "haproxy.cfg"), SETTINGS.formatted(port, originPort));
    process =
        new ProcessBuilder("haproxy", "-db", "-f", settings.toString())
            .redirectErrorStream(true)
            .redirectOutput(new File(Jars.TARGET + "haproxy.log"))
            .start();
  }

  @Override
  public void close() {
    process.destroy();
  }
}
