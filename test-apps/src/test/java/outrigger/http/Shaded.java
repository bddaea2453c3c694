package outrigger.http;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;

/**
 * Relocates the libraries on the class path as it loads them, in each of the ways that builds do.
 */
final class Shaded extends ClassLoader {
  static final ClassLoader LOADER = new Shaded();

  private static final String[][] MOVES = {
    {"org/apache/http/", "sdk/thirdparty/web/"},
    {"org/apache/hc/", "sdk/shaded/org/apache/hc/"},
    {"okhttp3/", "sdk/internal/okhttp/"},
    {"okio/", "sdk/io/"},
    {"outrigger/http/clients/", "outrigger/http/clients/"}
  };

  private Shaded() {
    super(Shaded.class.getClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    String internalName = name.replace('.', '/');
    if (move(internalName, 1) == null) {
      return super.loadClass(name, resolve);
    }
    synchronized (this) {
      Class<?> loaded = findLoadedClass(name);
      byte[] bytes = loaded != null ? null : relocated(internalName + ".class");
      if (loaded == null && bytes == null) {
        throw new ClassNotFoundException(name);
      }
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }

  @Override
  public InputStream getResourceAsStream(String name) {
    if (!name.endsWith(".class") || move(name, 1) == null) {
      return super.getResourceAsStream(name);
    }
    byte[] bytes = relocated(name);
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  private byte[] relocated(String resource) {
    Remapper mover =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String name) {
            return move(name, 0) != null ? move(name, 0) : name;
          }
        };
    try (InputStream original = getParent().getResourceAsStream(move(resource, 1))) {
      if (original == null) {
        return null;
      }
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(original).accept(new ClassRemapper(writer, mover), 0);
      return writer.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** From that column of the table to the other. */
  private static String move(String name, int from) {
    for (String[] move : MOVES) {
      if (name.startsWith(move[from])) {
        return move[1 - from] + name.substring(move[from].length());
      }
    }
    return null;
  }
}
