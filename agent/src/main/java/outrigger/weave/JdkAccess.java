package outrigger.weave;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import outrigger.support.OwnClasses;

/** Gets the agent's own loader, and no other, the access to the JDK that it needs. */
public final class JdkAccess {
  /** By name, since the class does not exist until it is defined here. */
  private static final String BRIDGE = "java.lang.OutriggerBridgeV1";

  private static final String[] OPENED = {
    "java.lang",
    "java.io",
    "java.net",
    "sun.net",
    "sun.net.www",
    "sun.net.www.http",
    "sun.net.www.protocol.http",
    "sun.net.www.protocol.https",
    "sun.security.ssl",
  };

  private JdkAccess() {}

  /** Defines the bridge in the boot loader, which leaves class data sharing undisturbed. */
  public static void defineBridge(Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException {
    byte[] bridge = OwnClasses.bytesOf(BRIDGE);
    if (System.getProperty("java.specification.version", "").startsWith("1.")) {
      defineOnJava8(bridge);
      return;
    }
    openPackages(instrumentation);
    Object lookup =
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
            .invoke(null, Object.class, MethodHandles.lookup());
    MethodHandles.Lookup.class
        .getMethod("defineClass", byte[].class)
        .invoke(lookup, (Object) bridge);
  }

  private static void openPackages(Instrumentation instrumentation)
      throws ReflectiveOperationException {
    Method getModule = Class.class.getMethod("getModule");
    Set<Object> agent = Collections.singleton(getModule.invoke(JdkAccess.class));
    Map<String, Set<Object>> opens = new HashMap<>();
    for (String name : OPENED) {
      opens.put(name, agent);
    }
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
            getModule.invoke(Object.class),
            Collections.emptySet(),
            Collections.emptyMap(),
            opens,
            Collections.emptySet(),
            Collections.emptyMap());
  }

  private static void defineOnJava8(byte[] bridge) throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    unsafe
        .getMethod(
            "defineClass",
            String.class,
            byte[].class,
            int.class,
            int.class,
            ClassLoader.class,
            ProtectionDomain.class)
        .invoke(instance.get(null), BRIDGE, bridge, 0, bridge.length, null, null);
  }
}
