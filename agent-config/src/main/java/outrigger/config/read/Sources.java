package outrigger.config.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files that one reading of the settings has looked at, and how each was at that moment. */
public final class Sources {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_READS = 5000;

  private final Map<File, List<?>> stamps = new LinkedHashMap<>();
  private long bytes;
  private int reads;

  /** Whether any of them has been saved, replaced, created or removed since. */
  public boolean haveChanged() {
    return !stamps.equals(current());
  }

  /** How they are now. Two results are equal if nothing has happened to them in between. */
  public Map<File, List<?>> current() {
    Map<File, List<?>> now = new LinkedHashMap<>();
    for (File file : stamps.keySet()) {
      now.put(file, stampOf(file));
    }
    return now;
  }

  /** The stamp is taken first, so that a save during the reading shows as a change. */
  boolean exists(File file) {
    stamps.putIfAbsent(file, stampOf(file));
    return file.exists();
  }

  String text(File file) throws SettingsException {
    if (!exists(file) || !file.isFile()) {
      throw new SettingsException(file.getPath(), file.exists() ? "not a file" : "no such file");
    }
    bytes += file.length();
    if (bytes > MAX_BYTES) {
      String what = reads == 0 ? "the file is" : "with it the settings are";
      throw new SettingsException(file.getPath(), what + " larger than 1 MB");
    }
    if (++reads > MAX_READS) {
      throw new SettingsException(file.getPath(), "there are over " + MAX_READS + " includes");
    }
    try {
      String text = new String(Files.readAllBytes(file.toPath()), UTF_8);
      if (text.indexOf('\0') >= 0) {
        throw new SettingsException(file + ":1", "the file is not UTF-8 text; save it as UTF-8");
      }
      return text.replace("\r\n", "\n").replace('\r', '\n');
    } catch (IOException e) {
      throw new SettingsException(file.getPath(), "the file cannot be read: " + e);
    }
  }

  /** It follows links, so a swapped one shows as another file. */
  private static List<?> stampOf(File file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
      return Arrays.asList(found.fileKey(), found.lastModifiedTime(), found.size(), file.canRead());
    } catch (IOException | InvalidPathException absent) {
      return Collections.emptyList();
    }
  }
}
