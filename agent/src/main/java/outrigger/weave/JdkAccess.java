package outrigger.weave;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import outrigger.support.Modules;
import outrigger.support.OwnClasses;

/** Gets the agent's own loader, and no other, the access to the JDK that it needs. */
public final class JdkAccess {
  /** By name, since the class does not exist until it is defined here. */
  private static final String BRIDGE = "java.lang.OutriggerBridgeV1";

  private JdkAccess() {}

  /** Defines the bridge in the boot loader, which leaves class data sharing undisturbed. */
  public static void defineBridge(Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException {
    byte[] bridge = OwnClasses.bytesOf(BRIDGE);
    if (System.getProperty("java.specification.version", "").startsWith("1.")) {
      defineOnJava8(bridge);
      return;
    }
    Modules.openBy(instrumentation);
    Modules.openPackageOf(Object.class);
    Object lookup =
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
            .invoke(null, Object.class, MethodHandles.lookup());
    MethodHandles.Lookup.class
        .getMethod("defineClass", byte[].class)
        .invoke(lookup, (Object) bridge);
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
