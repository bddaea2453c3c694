package outrigger.hook;

import java.io.IOException;
import java.io.InputStream;
import net.bytebuddy.utility.StreamDrainer;
import org.jspecify.annotations.Nullable;

/** One copy of a library: its loader, and the package to which shading may have moved it. */
public final class Copy {
  public final @Nullable ClassLoader loader;

  /** Both are the starts of internal names, such as {@code okhttp3/}. */
  private final String usualRoot;

  private final String root;

  private Copy(@Nullable ClassLoader loader, String usualRoot, String root) {
    this.loader = loader;
    this.usualRoot = usualRoot;
    this.root = root;
  }

  /**
   * The copy in which the class with the usual name has the actual one, or null where the two
   * differ in more than the root. All names are internal ones.
   */
  public static @Nullable Copy of(
      @Nullable ClassLoader loader, String usualRoot, String usualName, String actualName) {
    String tail = usualName.substring(usualRoot.length());
    if (!actualName.equals(usualName)
        && (usualRoot.isEmpty() || !actualName.endsWith('/' + tail))) {
      return null;
    }
    return new Copy(
        loader, usualRoot, actualName.substring(0, actualName.length() - tail.length()));
  }

  public boolean isRelocated() {
    return !root.equals(usualRoot);
  }

  /** The internal name that a class has in this copy. */
  public String nameOf(String usualName) {
    return usualName.startsWith(usualRoot)
        ? root + usualName.substring(usualRoot.length())
        : usualName;
  }

  /** Reads the file of a class without loading it. Gives null where the copy has no such class. */
  public byte @Nullable [] classFile(String usualName) throws IOException {
    ClassLoader from = loader != null ? loader : ClassLoader.getSystemClassLoader();
    try (InputStream in = from.getResourceAsStream(nameOf(usualName) + ".class")) {
      return in == null ? null : StreamDrainer.DEFAULT.drain(in);
    }
  }
}
