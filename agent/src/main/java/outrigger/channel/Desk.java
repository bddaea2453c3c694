package outrigger.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The folder through which a chaos command gives its orders to agents, and reads their journals.
 * The command holds a lock in it, so that they notice its end however that comes.
 */
public final class Desk {
  /** The variable that names it to the JVMs that the command starts. */
  public static final String VARIABLE = "OUTRIGGER_CHAOS_DESK";

  /** The attributes of a destination whose increases a journal holds. */
  public static final List<String> COUNTERS =
      Collections.unmodifiableList(
          Arrays.asList(
              "Calls",
              "Successes",
              "Failures",
              "Attempts",
              "Timeouts",
              "Retries",
              "RetrySuccesses",
              "RetriesDenied",
              "RejectedByBreaker",
              "RejectedByBulkhead",
              "Fallbacks",
              "FaultsInjected",
              "BreakerOpenings"));

  private static final String JOURNAL = ".journal";

  public final Path folder;

  public Desk(Path folder) {
    this.folder = folder;
  }

  /** It holds until it is closed, or the process ends. */
  public Closeable lock() throws IOException {
    FileChannel channel =
        FileChannel.open(lockFile(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    channel.lock();
    return channel;
  }

  /** Whether the command is still there. Only its agents may ask. */
  public boolean isHeld() {
    return isLocked(lockFile());
  }

  /** Not for the process that has locked it, since closing the file would drop that lock. */
  public synchronized boolean isLocked(Path file) {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (IOException gone) {
      return false;
    }
  }

  public void put(Order order) throws IOException {
    Path draft = Files.write(folder.resolve("draft"), order.toJson().toString().getBytes(UTF_8));
    Files.move(draft, orderFile(), StandardCopyOption.ATOMIC_MOVE);
  }

  public Order order() throws IOException {
    return new Order(
        JsonParser.parseString(new String(Files.readAllBytes(orderFile()), UTF_8))
            .getAsJsonObject());
  }

  /** A new file for one agent's lines of JSON. It is locked for as long as it is open. */
  public Writer newJournal() throws IOException {
    FileOutputStream file =
        new FileOutputStream(Files.createTempFile(folder, "", JOURNAL).toFile());
    file.getChannel().lock(Long.MAX_VALUE - 1, 1, false); // past its end, so that it can be read
    return new OutputStreamWriter(file, UTF_8);
  }

  public List<Path> journals() {
    return files().filter(file -> file.toString().endsWith(JOURNAL)).collect(Collectors.toList());
  }

  /** As far as it is still there. */
  public void delete() {
    files().forEach(file -> file.toFile().delete());
    folder.toFile().delete();
  }

  private Stream<Path> files() {
    String[] names = folder.toFile().list();
    return Stream.of(names == null ? new String[0] : names).map(folder::resolve);
  }

  private Path lockFile() {
    return folder.resolve("lock");
  }

  private Path orderFile() {
    return folder.resolve("order");
  }
}
