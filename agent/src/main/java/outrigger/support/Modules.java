package outrigger.support;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Opens packages of named modules, the JDK's or a library's, to the agent's loader and no other.
 */
public final class Modules {
  private static volatile @Nullable Instrumentation opener;

  private Modules() {}

  /** Not called on Java 8, where everything is open. */
  public static void openBy(Instrumentation instrumentation) {
    opener = instrumentation;
  }

  public static void openPackageOf(Class<?> type) throws ReflectiveOperationException {
    Instrumentation instrumentation = opener;
    if (instrumentation == null) {
      return;
    }
    Method getModule = Class.class.getMethod("getModule");
    String name = type.getName().substring(0, Math.max(0, type.getName().lastIndexOf('.')));
    Instrumentation.class
        .getMethod(
            "redefineModule",
            getModule.getReturnType(),
            Set.class,
            Map.class,
            Map.class,
            Set.class,
            Map.class)
        .invoke(
            instrumentation,
            getModule.invoke(type), // it does nothing to an unnamed module
            Collections.emptySet(),
            Collections.emptyMap(),
            Collections.singletonMap(name, Collections.singleton(getModule.invoke(Modules.class))),
            Collections.emptySet(),
            Collections.emptyMap());
  }

  public static <T extends AccessibleObject & Member> T accessible(T member) {
    try {
      openPackageOf(member.getDeclaringClass());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot open " + member.getDeclaringClass(), e);
    }
    member.setAccessible(true);
    return member;
  }
}
