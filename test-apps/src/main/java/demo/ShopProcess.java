package demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The shop in a JVM of its own, and what it logs. It ends when this process does. */
final class ShopProcess implements AutoCloseable {
  private final Process process;
  private final String processId;
  private final String url;
  private int mostStuck;
  private String mostStuckText = "0";

  ShopProcess(List<String> flags, Services services) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(flags);
    String classPath = "test-apps/target/classes" + File.pathSeparator + "test-apps/target/lib/*";
    command.addAll(
        Arrays.asList("-Dsun.net.httpserver.nodelay=true", "-cp", classPath, "shop.Shop"));
    command.addAll(Arrays.asList(services.recommendationsUrl(), services.paymentsUrl()));
    process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();

    BufferedReader log = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    processId = await(log, "process ");
    url = await(log, "listening ");
    Thread reader = new Thread(() -> log.lines().forEach(this::note));
    reader.setDaemon(true);
    reader.start();
  }

  String url() {
    return url;
  }

  String processId() {
    return processId;
  }

  synchronized String mostStuck() {
    return mostStuckText;
  }

  synchronized void forgetStuck() {
    mostStuck = -1;
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
  }

  private synchronized void note(String line) {
    Matcher stuck = Pattern.compile("stuck ((\\d+) of \\d+)").matcher(line);
    if (stuck.matches() && Integer.parseInt(stuck.group(2)) > mostStuck) {
      mostStuck = Integer.parseInt(stuck.group(2));
      mostStuckText = stuck.group(1);
    }
  }

  private static String await(BufferedReader log, String prefix) throws IOException {
    for (String line = log.readLine(); line != null; line = log.readLine()) {
      if (line.startsWith(prefix)) {
        return line.substring(prefix.length());
      }
    }
    throw new IOException("the shop did not start");
  }
}
