package outrigger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Identity;
import outrigger.channel.Mailbox;
import outrigger.support.Launches;

/**
 * A process on this machine, which is looked at and never signalled. Without {@code /proc}, only
 * the JVMs that publish their counters are known.
 */
final class Jvm {
  private static final Path PROC = Paths.get("/proc");
  private static final int SIGQUIT = 3;

  final long pid;
  private final Path inProc;

  Jvm(long pid) {
    this.pid = pid;
    inProc = PROC.resolve(String.valueOf(pid));
  }

  /** This user's, but for the one that asks. */
  static List<Jvm> all() {
    String[] names = (hasProc() ? PROC : counters()).toFile().list();
    return Stream.of(names == null ? new String[0] : names)
        .filter(name -> name.matches("\\d{1,10}"))
        .map(Long::valueOf)
        .sorted()
        .map(Jvm::new)
        .filter(jvm -> jvm.objection() == null && !jvm.identity().equals(Identity.own()))
        .collect(Collectors.toList());
  }

  void requireOwnJvm() {
    String objection = objection();
    if (objection != null) {
      throw new Failure(objection);
    }
  }

  /** An attach begins with SIGQUIT, which would end a process that does not handle it. */
  void requireSafeToSignal() {
    if (!hasProc() || Files.exists(fileAt("/tmp/.java_pid" + ownPid()))) {
      return;
    }
    if (!new BigInteger("0" + status("SigCgt"), 16).testBit(SIGQUIT - 1)) {
      throw new Failure("the JVM " + pid + " is still starting, or has attaching switched off");
    }
  }

  @Nullable Mailbox mailbox() {
    return Mailbox.find(root(), identity(), effectiveUser(read("status")));
  }

  /** Where this process finds what that one, perhaps in a container, has under an absolute path. */
  Path fileAt(String path) {
    return Paths.get(root() + path);
  }

  /** The other way round. */
  String ownPathOf(Path file) {
    return file.toString().substring(root().length());
  }

  /** Its jar, module or main class, without the arguments. */
  String program() {
    return Launches.programOf(Arrays.asList(read("cmdline").split("\0", -1)));
  }

  private @Nullable String objection() {
    if (!hasProc()) {
      boolean known = Files.exists(counters().resolve(String.valueOf(pid))) || mailbox() != null;
      return known ? null : "this user has no JVM with the PID " + pid;
    }
    if (!status("Tgid").equals(String.valueOf(pid))) {
      return "there is no process " + pid;
    }
    if (!effectiveUser(read("status")).equals(effectiveUser(read(PROC.resolve("self/status"))))) {
      return "the process " + pid + " belongs to " + owner() + "; run the command as that user";
    }
    String maps = read("maps");
    boolean isJvm = maps.contains("/libjvm.so") || (maps.isEmpty() && mailbox() != null);
    return isJvm ? null : "the process " + pid + " (" + status("Name") + ") is not a JVM";
  }

  private String identity() {
    return Identity.of(ownPid(), inProc);
  }

  /** Inside a container it has another number. */
  private long ownPid() {
    String numbers = status("NSpid");
    return numbers.isEmpty() ? pid : Long.parseLong(numbers.replaceFirst(".*\\s", ""));
  }

  private String root() {
    Path root = inProc.resolve("root");
    return Files.isDirectory(root) ? root.toString() : "";
  }

  private String owner() {
    try {
      return Files.getOwner(inProc).getName();
    } catch (IOException gone) {
      return "another user";
    }
  }

  private String status(String field) {
    return field(read("status"), field);
  }

  private static String effectiveUser(String status) {
    return field(status, "Uid").replaceFirst("\\d+\\s+(\\d+).*", "$1");
  }

  private static String field(String status, String name) {
    Matcher line = Pattern.compile("(?m)^" + name + ":\\s*(.*)$").matcher(status);
    return line.find() ? line.group(1).trim() : "";
  }

  private String read(String name) {
    return read(inProc.resolve(name));
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException goneOrNotOurs) {
      return "";
    }
  }

  private static boolean hasProc() {
    return Files.exists(PROC.resolve("self/status"));
  }

  private static Path counters() {
    return Paths.get(
        System.getProperty("java.io.tmpdir"), "hsperfdata_" + System.getProperty("user.name"));
  }
}
