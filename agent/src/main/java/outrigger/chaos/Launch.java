package outrigger.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.HOURS;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One start of the program in a sweep. What it prints is kept from the terminal. */
final class Launch implements Closeable {
  private static final int MOST_OUTPUT = 1 << 20;
  private static final int LINES_SHOWN = 10;

  final Lab lab;
  final Process process;

  private final StringBuilder output = new StringBuilder();
  private final Thread reader = new Thread(this::readOutput);

  Launch(Program program, @Nullable File config, String settings) throws IOException {
    lab = new Lab(Lab.usualParent(), settings, HOURS.toNanos(1), true);
    process = program.start(program.builder(lab, config, 1).redirectErrorStream(true));
    lab.own(process);
    reader.setDaemon(true);
    reader.start();
  }

  /** What it has printed since the last time, or the end of that. */
  String takeOutput() throws InterruptedException {
    reader.join(process.isAlive() ? 1 : 500);
    synchronized (output) {
      String text = output.toString();
      output.setLength(0);
      return text;
    }
  }

  /** Shows the end of that output, for a program that fails with no fault. */
  static void show(String text, Consumer<String> progress) {
    List<String> lines = Arrays.asList(text.trim().split("\\R", -1));
    lines
        .subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size())
        .forEach(line -> progress.accept("  | " + line));
  }

  /** At once, since a call that was held up would otherwise go on. */
  @Override
  public void close() throws IOException {
    try {
      process.destroyForcibly().waitFor();

    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      lab.close();
    }
  }

  private void readOutput() {
    char[] buffer = new char[8192];
    try (Reader in = new InputStreamReader(process.getInputStream(), UTF_8)) {
      for (int count = 0; count >= 0; count = in.read(buffer)) {
        synchronized (output) {
          output.append(buffer, 0, count);
          if (output.length() > 2 * MOST_OUTPUT) {
            output.delete(0, output.length() - MOST_OUTPUT);
          }
        }
      }
    } catch (IOException ended) {
      // The program has been killed.
    }
  }
}
