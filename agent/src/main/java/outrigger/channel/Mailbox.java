package outrigger.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folder through which commands reach one JVM. Only that JVM's user can enter it, and the JVM
 * holds a lock in it for as long as it answers.
 */
public final class Mailbox {
  static final String PREFIX = "outrigger-";
  static final String REQUEST = ".request";
  static final String REPLY = ".reply";

  private static final String LOCK = "lock";

  final Path folder;

  Mailbox(Path folder) {
    this.folder = folder;
  }

  /**
   * Where it may be, in order. The first two do not depend on how the JVM was started, and the
   * second is writable in a container whose root is not.
   */
  static List<String> places() {
    String own = System.getProperty("java.io.tmpdir", "");
    return File.separatorChar == '/'
        ? Arrays.asList("/tmp", "/dev/shm", own)
        : Collections.singletonList(own);
  }

  /**
   * The mailbox of a process whose agent is running, if it has one.
   *
   * @param root what leads to the root of that process's file system, or empty
   * @param uid that process's user, or empty where that is unknown
   */
  public static @Nullable Mailbox find(String root, String identity, String uid) {
    for (String place : places()) {
      Mailbox mailbox = new Mailbox(Paths.get(root + place, PREFIX + identity));
      if (mailbox.isPrivate()
          && (uid.isEmpty() || mailbox.belongsTo(uid))
          && mailbox.isAttended()) {
        return mailbox;
      }
    }
    return null;
  }

  Path lock() {
    return folder.resolve(LOCK);
  }

  /** Fails if it exists, so nobody else can have prepared it. */
  /** The temporary folder that it is in. */
  public Path place() {
    return requireNonNull(folder.getParent());
  }

  void create() throws IOException {
    if (isPosix()) {
      Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(ownerOnly()));
    } else {
      Files.createDirectory(folder); // there the temporary folder is the user's own
    }
  }

  /** Whether it is a folder, and no link, that only its owner can enter. */
  boolean isPrivate() {
    try {
      return Files.isDirectory(folder, NOFOLLOW_LINKS)
          && (!isPosix()
              || Files.getPosixFilePermissions(folder, NOFOLLOW_LINKS).equals(ownerOnly()));
    } catch (IOException gone) {
      return false;
    }
  }

  /** Not for the JVM that attends it, which would lose its lock by closing the file. */
  public boolean isAttended() {
    try (FileChannel file = FileChannel.open(lock(), StandardOpenOption.READ, NOFOLLOW_LINKS);
        FileLock free = file.tryLock(0, Long.MAX_VALUE, true)) {
      return free == null;
    } catch (IOException none) {
      return false;
    }
  }

  UserPrincipal owner() throws IOException {
    return Files.getOwner(folder, NOFOLLOW_LINKS);
  }

  /** It appears whole or not at all. */
  void put(String name, JsonElement message) throws IOException {
    Path draft = folder.resolve(name + ".draft");
    Files.write(draft, message.toString().getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
    Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Gives null if somebody else has taken it, or it has not come. */
  @Nullable JsonObject take(String name) throws IOException {
    try {
      byte[] bytes = Files.readAllBytes(folder.resolve(name));
      Files.delete(folder.resolve(name));
      return JsonParser.parseString(new String(bytes, UTF_8)).getAsJsonObject();
    } catch (NoSuchFileException absent) {
      return null;
    }
  }

  List<String> names() {
    String[] names = folder.toFile().list();
    return names == null ? Collections.emptyList() : Arrays.asList(names);
  }

  void delete() throws IOException {
    for (String name : names()) {
      Files.deleteIfExists(folder.resolve(name));
    }
    Files.deleteIfExists(folder);
  }

  private boolean belongsTo(String uid) {
    try {
      return uid.equals(String.valueOf(Files.getAttribute(folder, "unix:uid", NOFOLLOW_LINKS)));
    } catch (IOException gone) {
      return false;
    }
  }

  private boolean isPosix() {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static Set<PosixFilePermission> ownerOnly() {
    return PosixFilePermissions.fromString("rwx------");
  }
}
