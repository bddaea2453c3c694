package outrigger.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Desk;
import outrigger.channel.Line;
import outrigger.channel.Order;
import outrigger.config.schema.DurationType;

/** A chaos command's end of its desk: it gives the orders, and collects the journals. */
final class Lab implements Closeable {
  static final long POLL_MILLIS = 20;

  private static final long TIME_TO_TAKE_AN_ORDER = SECONDS.toNanos(30);

  private static final long TIME_TO_LEAVE = SECONDS.toNanos(5);

  private final Desk desk;
  private final Closeable lock;
  private final Thread atExit;
  private final Map<Path, Long> readUpTo = new HashMap<>();
  private final List<Line> lines = new ArrayList<>();
  private int order = -1;
  private volatile @Nullable Process started;

  /** Makes the desk in that folder. Agents that join it take the first order before all else. */
  Lab(Path parent, String settings, long nanos, boolean isTrial) throws IOException {
    desk = new Desk(Files.createTempDirectory(parent, "outrigger-chaos-"));
    lock = desk.lock();
    atExit = new Thread(this::abandon);
    Runtime.getRuntime().addShutdownHook(atExit);
    put(settings, nanos, isTrial);
  }

  static Path usualParent() {
    return Paths.get(System.getProperty("java.io.tmpdir"));
  }

  Path folder() {
    return desk.folder;
  }

  /** Has that process end if this one is told to. */
  void own(Process process) {
    started = process;
  }

  /** The number of the latest. */
  int order() {
    return order;
  }

  /** Returns once an agent has taken it, or the program has ended. */
  void give(String settings, long nanos, boolean isTrial, BooleanSupplier alive)
      throws IOException, InterruptedException {
    put(settings, nanos, isTrial);
    awaitTaken(alive);
  }

  /** False if the program has ended first. */
  boolean awaitTaken(BooleanSupplier alive) throws IOException, InterruptedException {
    long end = System.nanoTime() + TIME_TO_TAKE_AN_ORDER;
    for (int seen = 0; end - System.nanoTime() > 0; Thread.sleep(POLL_MILLIS)) {
      boolean wasAlive = alive.getAsBoolean();
      for (List<Line> all = lines(); seen < all.size(); seen++) {
        Line line = all.get(seen);
        if (line.order == order && line.what.equals(Line.TAKEN)) {
          if (!line.detail.isEmpty()) {
            throw new ChaosFailure("the agent refused the faults: " + line.detail);
          }
          return true;
        }
      }
      if (!wasAlive) {
        return false;
      }
    }
    throw new ChaosFailure(
        "no agent answered within " + DurationType.format(TIME_TO_TAKE_AN_ORDER));
  }

  /** All that the agents have written so far. The list only ever grows. */
  List<Line> lines() throws IOException {
    for (Path journal : desk.journals()) {
      try (RandomAccessFile file = new RandomAccessFile(journal.toFile(), "r")) {
        long from = readUpTo.getOrDefault(journal, 0L);
        byte[] bytes = new byte[(int) (file.length() - from)];
        file.seek(from);
        file.readFully(bytes);
        String text = new String(bytes, UTF_8);
        String whole = text.substring(0, text.lastIndexOf('\n') + 1);
        new BufferedReader(new StringReader(whole))
            .lines()
            .map(line -> Line.parse(line, journal))
            .forEach(lines::add);
        readUpTo.put(journal, from + whole.getBytes(UTF_8).length);
      }
    }
    return lines;
  }

  /** Returns once the agents have dropped their faults, or ended a program that was started. */
  @Override
  public void close() throws IOException {
    lock.close();
    long end = System.nanoTime() + TIME_TO_LEAVE;
    while (desk.journals().stream().anyMatch(desk::isLocked) && end - System.nanoTime() > 0) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MILLIS));
    }
    desk.delete();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      // It has run.
    }
  }

  private void abandon() {
    Process process = started;
    if (process != null) {
      process.destroy();
    }
    desk.delete();
  }

  private void put(String settings, long nanos, boolean isTrial) throws IOException {
    desk.put(new Order(++order, settings, NANOSECONDS.toMillis(nanos), isTrial));
  }
}
