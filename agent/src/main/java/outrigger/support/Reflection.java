package outrigger.support;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * For reflection in a callback that may throw nothing checked. A failure there is the agent's bug.
 */
public final class Reflection {
  /** Something done by reflection. */
  public interface Access {
    void run() throws ReflectiveOperationException;
  }

  /** Something read by reflection. */
  public interface Reading {
    @Nullable Object get() throws ReflectiveOperationException;
  }

  private Reflection() {}

  public static void run(Access access) {
    get(
        () -> {
          access.run();
          return null;
        });
  }

  public static @Nullable Object get(Reading reading) {
    try {
      return reading.get();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot reach into the library", e);
    }
  }

  /**
   * Passes on a call of a proxy, through a copy: Java 11 would keep this class in the proxy's own
   * method.
   */
  public static @Nullable Object forward(Method ofProxy, Object target, Object[] arguments)
      throws ReflectiveOperationException {
    return ofProxy
        .getDeclaringClass()
        .getMethod(ofProxy.getName(), ofProxy.getParameterTypes())
        .invoke(target, arguments);
  }
}
