package outrigger.channel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Tells a process from every other that has had its number, and names its mailbox. */
public final class Identity {
  /** In {@code /proc/PID/stat}, counted from the field after the command's name. */
  private static final int START_TIME = 19;

  private Identity() {}

  /** For a process as it sees itself, given its folder in {@code /proc} where there is one. */
  public static String of(long pid, Path inProc) {
    try {
      String stat = new String(Files.readAllBytes(inProc.resolve("stat")), ISO_8859_1);
      return pid + "-" + stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[START_TIME];
    } catch (IOException notLinux) {
      return pid + "-0";
    }
  }

  public static String own() {
    Path self = Paths.get("/proc/self");
    String pid;
    try {
      pid = Files.readSymbolicLink(self).toString();
    } catch (IOException notLinux) {
      pid = ManagementFactory.getRuntimeMXBean().getName().replaceFirst("@.*", "");
    }
    return of(Long.parseLong(pid), self);
  }
}
