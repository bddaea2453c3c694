package outrigger.kit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A {@link Resident} in a JVM of its own, which runs until it is closed. */
public final class Live implements AutoCloseable {
  public final String pid;
  private final Process process;
  private final File errors = File.createTempFile("live", ".err");
  private final PrintStream requests;
  private final Map<String, CompletableFuture<String>> answers = new ConcurrentHashMap<>();

  public Live(String... flags) throws Exception {
    ProcessBuilder builder = new ProcessBuilder(Fork.tool("java"), "-Xmx256m");
    Collections.addAll(builder.command(), flags);
    Collections.addAll(
        builder.command(),
        "-Dversions=" + System.getProperty("versions"),
        "-cp",
        System.getProperty("java.class.path"),
        Resident.class.getName());
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    process = builder.redirectError(errors).start();
    requests = new PrintStream(process.getOutputStream(), true, "UTF-8");
    Expect.inBackground(this::readAnswers);
    pid = call(Resident.class, "pid");
  }

  /** Runs the jar's command line. */
  public static Fork cli(Object... words) throws Exception {
    List<String> all = new ArrayList<>(Arrays.asList("-XX:TieredStopAtLevel=1", "-jar"));
    all.add(System.getProperty("agent.jar"));
    Stream.of(words).map(String::valueOf).forEach(all::add);
    Fork run = Fork.java(all.toArray(new String[0]));
    assertThat(run.err)
        .as("a stack trace")
        .noneMatch(line -> line.startsWith("\tat outrigger.cli."));
    return run;
  }

  /** Runs a command on this JVM that must succeed, and gives its output. */
  public String command(String name, Object... arguments) throws Exception {
    Fork run = cli(Stream.concat(Stream.of(name, pid), Stream.of(arguments)).toArray());
    assertThat(run.status).as("%s: %s; %s", name, run, log()).isZero();
    return String.join("\n", run.out);
  }

  public JsonObject status() throws Exception {
    return JsonParser.parseString(command("status", "--json")).getAsJsonObject();
  }

  public synchronized Future<String> start(Class<?> type, String method, Object... arguments) {
    String number = String.valueOf(answers.size());
    answers.put(number, new CompletableFuture<>());
    requests.println(
        Stream.concat(Stream.of(number, type.getName(), method), Stream.of(arguments))
            .map(String::valueOf)
            .collect(Collectors.joining("\t")));
    return answers.get(number);
  }

  public String call(Class<?> type, String method, Object... arguments) throws Exception {
    return Expect.result(start(type, method, arguments));
  }

  public String get(String url) throws Exception {
    return call(Resident.class, "get", url);
  }

  public String attribute(String bean, String name) throws Exception {
    return call(Resident.class, "attribute", "outrigger:type=" + bean, name);
  }

  public void attach(Object... file) throws Exception {
    command("attach", file);
    assertThat(call(Resident.class, "noteAgent")).isEqualTo("true");
  }

  public void awaitNothingOfTheAgent() throws Exception {
    catchThrowable(
        () ->
            Expect.eventually("it is gone", () -> call(Resident.class, "leftovers").equals("[]")));
    assertThat(call(Resident.class, "leftovers")).isEqualTo("[]");
  }

  public String log() throws IOException {
    return new String(Files.readAllBytes(errors.toPath()), UTF_8);
  }

  /** Lets it exit in good order. */
  @Override
  public void close() throws Exception {
    requests.close();
    if (!process.waitFor(10, SECONDS)) {
      process.destroyForcibly();
    }
    if (errors.exists()) {
      String log = log();
      Files.delete(errors.toPath());
      assertThat(log).doesNotContain("outrigger: internal error");
    }
  }

  private Object readAnswers() throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] parts = line.split("\t", 2);
      if (answers.containsKey(parts[0])) {
        answers.get(parts[0]).complete(parts[1]);
      }
    }
    return null;
  }
}
