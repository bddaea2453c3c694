package outrigger.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A finished run of a program in a JVM of its own, of the same release as this one. */
public final class Fork {
  public static final String AGENT = "-javaagent:" + System.getProperty("agent.jar");

  public final int status;
  public final List<String> out;
  public final List<String> err;

  private Fork(int status, List<String> out, List<String> err) {
    this.status = status;
    this.out = out;
    this.err = err;
  }

  /** The flag that starts the agent with these settings. */
  public static String agentWith(Path folder, String settings) throws IOException {
    return AGENT + "=" + settings(folder, settings);
  }

  public static Path settings(Path folder, String settings) throws IOException {
    return Files.write(
        folder.resolve("outrigger.conf"), ("outrigger {\n" + settings + "\n}\n").getBytes(UTF_8));
  }

  public static String classPath(File... jars) {
    File tests =
        new File(
            URI.create(Fork.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    return Stream.concat(Stream.of(tests), Stream.of(jars))
        .map(File::getPath)
        .collect(Collectors.joining(File.pathSeparator));
  }

  public static Fork java(String... arguments) throws Exception {
    return java(Collections.emptyMap(), arguments);
  }

  public static Fork java(Map<String, String> environment, String... arguments) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(tool("java"));
    builder.command().addAll(Arrays.asList(arguments));
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    builder.environment().putAll(environment);
    Fork fork = run(builder);
    assertThat(fork.err).noneMatch(line -> line.startsWith("outrigger: internal error"));
    return fork;
  }

  public static String tool(String name) {
    return Paths.get(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Runs a command that must succeed. */
  public static Fork command(List<String> words) throws Exception {
    Fork fork =
        run(new ProcessBuilder(words).directory(new File(System.getProperty("java.io.tmpdir"))));
    assertThat(fork.status).as("%s: %s", words, fork).isZero();
    return fork;
  }

  private static Fork run(ProcessBuilder builder) throws Exception {
    File out = File.createTempFile("fork", ".out");
    File err = File.createTempFile("fork", ".err");
    Process process = builder.redirectOutput(out).redirectError(err).start();
    try {
      assertThat(process.waitFor(4, MINUTES)).as("%s has ended", builder.command()).isTrue();
      return new Fork(
          process.exitValue(), Files.readAllLines(out.toPath()), Files.readAllLines(err.toPath()));
    } finally {
      process.destroyForcibly();
      Files.delete(out.toPath());
      Files.delete(err.toPath());
    }
  }

  @Override
  public String toString() {
    return "exit " + status + ", out " + out + ", err " + err;
  }
}
