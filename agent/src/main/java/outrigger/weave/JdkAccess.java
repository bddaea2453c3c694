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

  /** Makes sure of the bridge, and tells whether no other agent is connected to it. */
  public static boolean claimBridge(Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException {
    boolean hasModules = !System.getProperty("java.specification.version", "").startsWith("1.");
    if (hasModules) {
      Modules.openBy(instrumentation);
    }
    try {
      return !(Boolean) Class.forName(BRIDGE, true, null).getMethod("isConnected").invoke(null);
    } catch (NoSuchMethodException ofFirstRelease) {
      return false; // which could not detach
    } catch (ClassNotFoundException first) {
      // In the boot loader, which leaves class data sharing undisturbed.
      if (hasModules) {
        define(OwnClasses.bytesOf(BRIDGE));
      } else {
        defineOnJava8(OwnClasses.bytesOf(BRIDGE));
      }
      return true;
    }
  }

  private static void define(byte[] bridge) throws ReflectiveOperationException {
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
