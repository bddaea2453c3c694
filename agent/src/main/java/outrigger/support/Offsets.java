package outrigger.support;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads fields by their offsets, in a quarter of the time that reflection takes. The JDK has no
 * supported way that is as quick and lets the class be unloaded. Loading this costs milliseconds,
 * so only a field that is read all the time comes here.
 */
final class Offsets {
  private static final MethodHandle OFFSET_OF;
  private static final MethodHandle REFERENCE;
  private static final MethodHandle BOOLEAN;
  private static final MethodHandle INT;

  /** Later releases may lay objects out in other ways, and get reflection. */
  private static final int NEWEST_JAVA = 25;

  static {
    try {
      int java =
          Integer.parseInt(
              System.getProperty("java.specification.version", "").replace("1.8", "8"));
      if (java > NEWEST_JAVA) {
        throw new LinkageError("untested on this release");
      }
      Class<?> type = Class.forName(java == 8 ? "sun.misc.Unsafe" : "jdk.internal.misc.Unsafe");
      Object unsafe = Modules.accessible(type.getDeclaredField("theUnsafe")).get(null);
      OFFSET_OF = bound(unsafe, "objectFieldOffset", Field.class);
      REFERENCE = bound(unsafe, java < 12 ? "getObject" : "getReference", Object.class, long.class);
      BOOLEAN = bound(unsafe, "getBoolean", Object.class, long.class);
      INT = bound(unsafe, "getInt", Object.class, long.class);
    } catch (ReflectiveOperationException | RuntimeException e) {
      throw new LinkageError("no access to offsets", e);
    }
  }

  private Offsets() {}

  static long of(Field field) {
    try {
      return (long) OFFSET_OF.invokeExact(field);
    } catch (Throwable e) {
      throw new LinkageError(field.toString(), e);
    }
  }

  /** Each of these takes on trust that the owner has a field of that type there. */
  static @Nullable Object reference(Object owner, long offset) {
    try {
      return (Object) REFERENCE.invokeExact(owner, offset);
    } catch (Throwable e) {
      throw new LinkageError("reading a field", e);
    }
  }

  static boolean bool(Object owner, long offset) {
    try {
      return (boolean) BOOLEAN.invokeExact(owner, offset);
    } catch (Throwable e) {
      throw new LinkageError("reading a field", e);
    }
  }

  static int integer(Object owner, long offset) {
    try {
      return (int) INT.invokeExact(owner, offset);
    } catch (Throwable e) {
      throw new LinkageError("reading a field", e);
    }
  }

  private static MethodHandle bound(Object unsafe, String name, Class<?>... parameters)
      throws ReflectiveOperationException {
    return MethodHandles.lookup()
        .unreflect(Modules.accessible(unsafe.getClass().getMethod(name, parameters)))
        .bindTo(unsafe);
  }
}
