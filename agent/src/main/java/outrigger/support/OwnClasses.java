package outrigger.support;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import net.bytebuddy.utility.StreamDrainer;

/** The class files of the agent itself. */
public final class OwnClasses {
  private OwnClasses() {}

  static boolean contains(String className) {
    if (!className.startsWith("outrigger.")) {
      return false;
    }
    try {
      return bytesOf(className).length > 0;
    } catch (IOException absent) {
      return false;
    }
  }

  public static byte[] bytesOf(String className) throws IOException {
    ClassLoader loader = requireNonNull(OwnClasses.class.getClassLoader());
    try (InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new FileNotFoundException(className);
      }
      return StreamDrainer.DEFAULT.drain(in);
    }
  }
}
