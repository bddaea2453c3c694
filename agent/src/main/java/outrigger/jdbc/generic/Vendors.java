package outrigger.jdbc.generic;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tells by their packages which classes come from one maker. Jars cannot, since applications merge
 * them.
 */
final class Vendors {
  /** Organizations whose products differ only in the third word. */
  private static final List<String> UMBRELLAS =
      Arrays.asList("org.apache", "net.sourceforge", "io.github", "com.github");

  private final Set<String> withDrivers = ConcurrentHashMap.newKeySet();

  void registered(Class<?> driver) {
    withDrivers.add(of(driver));
  }

  boolean hasDriver(Class<?> type) {
    return withDrivers.contains(of(type));
  }

  /** Whether the source, or a class that it extends, is by the maker of the other. */
  static boolean isSame(Object source, Object other) {
    for (Class<?> type = source.getClass(); type != null; type = type.getSuperclass()) {
      if (of(type).equals(of(other.getClass()))) {
        return true;
      }
    }
    return false;
  }

  static String of(Class<?> type) {
    List<String> words = Arrays.asList(type.getName().split("\\.", -1));
    int packageWords = words.size() - 1;
    String two = String.join(".", words.subList(0, Math.min(2, packageWords)));
    return UMBRELLAS.contains(two)
        ? String.join(".", words.subList(0, Math.min(3, packageWords)))
        : two;
  }
}
