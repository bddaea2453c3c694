package outrigger.hook;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import outrigger.support.OwnClasses;

/**
 * Loads the one package of an adapter that is compiled against a library, as a child of that
 * library's loader. Hold it only by a {@link ClassValue} on a class of the library, so that it goes
 * when the application is undeployed.
 */
public final class LinkingLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private static final ClassLoader AGENT = requireNonNull(LinkingLoader.class.getClassLoader());

  private final String linkedPackage;

  private LinkingLoader(@Nullable ClassLoader library, String linkedPackage) {
    super(library);
    this.linkedPackage = linkedPackage;
  }

  /** Loads a class of the agent, and its package, so that it sees that library. */
  public static Class<?> link(String className, Class<?> ofLibrary) throws ClassNotFoundException {
    String linkedPackage = className.substring(0, className.lastIndexOf('.') + 1);
    return new LinkingLoader(ofLibrary.getClassLoader(), linkedPackage).loadClass(className);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(linkedPackage)) {
      return name.startsWith("outrigger.") ? AGENT.loadClass(name) : super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try {
        byte[] bytes = OwnClasses.bytesOf(name);
        return defineClass(name, bytes, 0, bytes.length, LinkingLoader.class.getProtectionDomain());
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }
}
