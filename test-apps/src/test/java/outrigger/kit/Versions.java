package outrigger.kit;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Loads other versions of a library, as a container loads a web application's own. */
public final class Versions {
  private static final Map<String, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private Versions() {}

  public static int java() {
    return Integer.parseInt(System.getProperty("java.specification.version").replace("1.8", "8"));
  }

  /**
   * Whether this run covers a library. {@code -Dlibraries=current} leaves out the other versions,
   * and any other value is a regular expression for the names to keep.
   */
  public static boolean runs(String name, boolean otherVersion, int oldestJava) {
    String wanted = System.getProperty("libraries", ".*");
    return java() >= oldestJava
        && (wanted.equals("current") ? !otherVersion : name.matches(wanted));
  }

  public static File[] jars(String folder) {
    return new File(System.getProperty("versions"), folder).listFiles();
  }

  /** The one loader for that folder. */
  public static ClassLoader loader(String folder, String... ownPrefixes) {
    return LOADERS.computeIfAbsent(folder, name -> newLoader(name, ownPrefixes));
  }

  /**
   * Takes classes with those prefixes from the folder's jars or the tests, and the rest from here.
   */
  public static URLClassLoader newLoader(String folder, String... ownPrefixes) {
    List<URL> urls = new ArrayList<>();
    for (File jar : jars(folder)) {
      try {
        urls.add(jar.toURI().toURL());
      } catch (MalformedURLException e) {
        throw new AssertionError(e);
      }
    }
    urls.add(Versions.class.getProtectionDomain().getCodeSource().getLocation());
    return new URLClassLoader(urls.toArray(new URL[0]), Versions.class.getClassLoader()) {
      @Override
      public URL getResource(String name) {
        return findResource(name) != null ? findResource(name) : super.getResource(name);
      }

      @Override
      public Enumeration<URL> getResources(String name) throws IOException {
        return findResource(name) != null ? findResources(name) : super.getResources(name);
      }

      @Override
      protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (Stream.of(ownPrefixes).noneMatch(name::startsWith)) {
          return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
          Class<?> loaded = findLoadedClass(name);
          return loaded != null ? loaded : findClass(name);
        }
      }
    };
  }
}
