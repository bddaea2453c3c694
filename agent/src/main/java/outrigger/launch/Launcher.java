package outrigger.launch;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.security.ProtectionDomain;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** The agent's entry point. With its loader, it is all that the application can see of the jar. */
public final class Launcher {
  private static boolean started;

  private Launcher() {}

  /** Never throws: an exception from here would keep the JVM from starting. */
  public static synchronized void premain(
      @Nullable String argument, Instrumentation instrumentation) {
    if (started) {
      System.err.println("outrigger: named more than once; only the first one runs");
      return;
    }
    started = true;
    try {
      ProtectionDomain domain = Launcher.class.getProtectionDomain();
      ZipFile jar = new ZipFile(new File(domain.getCodeSource().getLocation().toURI()));
      String version = String.valueOf(Launcher.class.getPackage().getImplementationVersion());
      Class.forName("outrigger.Agent", true, new AgentLoader(jar, domain))
          .getMethod("start", String.class, String.class, Instrumentation.class)
          .invoke(null, version, argument, instrumentation);
    } catch (Throwable failure) {
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      System.err.println("outrigger: cannot start, so the application runs without it: " + cause);
    }
  }
}
