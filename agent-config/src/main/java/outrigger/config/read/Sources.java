package outrigger.config.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files that one reading of the settings has looked at, and how each was at that moment. */
public final class Sources {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MAX_READS = 5000;

  private final Map<File, List<?>> stamps = new LinkedHashMap<>();
  private final Set<File> empty = new HashSet<>();
  private final Set<File> withText = new HashSet<>();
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

  /** An empty include is valid, but one that has just been emptied is most likely being written. */
  public void requireNoneEmptiedSince(Sources before) throws SettingsException {
    for (File file : empty) {
      if (before.withText.contains(file)) {
        throw new SettingsException(
            file.getPath(), "the file has been emptied; if that is meant, put a comment in it");
      }
    }
  }

  /** The stamp is taken first, so that a save during the reading shows as a change. */
  boolean exists(File file) {
    stamps.putIfAbsent(file, stampOf(file));
    return file.exists();
  }

  String text(File file) throws SettingsException {
    String text = new String(bytes(file), UTF_8);
    if (text.indexOf('\0') >= 0) {
      throw new SettingsException(file + ":1", "the file is not UTF-8 text; save it as UTF-8");
    }
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  byte[] bytes(File file) throws SettingsException {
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
      byte[] content = Files.readAllBytes(file.toPath());
      (content.length == 0 ? empty : withText).add(file);
      return content;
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
