package outrigger.launch;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/**
 * The jar's entry points. With its loader, it is all that the application can see of the jar. The
 * first copy that a JVM loads serves every later attach, so what it passes on must not change.
 */
public final class Launcher {
  private Launcher() {}

  public static void main(String[] arguments) throws Exception {
    JarFile jar = new JarFile(ownJar(), false);
    Class.forName("outrigger.cli.Main", true, loaderOf(jar))
        .getMethod("run", String.class, File.class, String[].class)
        .invoke(null, versionOf(jar), ownJar(), arguments);
  }

  public static void premain(@Nullable String argument, Instrumentation instrumentation) {
    start("start", null, argument, instrumentation);
  }

  /** Takes the settings file, after a line with the path of the jar if that is another. */
  public static void agentmain(@Nullable String argument, Instrumentation instrumentation) {
    int lineEnd = argument == null ? -1 : argument.indexOf('\n');
    if (argument == null || lineEnd < 0) {
      start("attach", null, argument, instrumentation);
    } else {
      start(
          "attach",
          argument.substring(0, lineEnd),
          argument.substring(lineEnd + 1),
          instrumentation);
    }
  }

  /** Never throws: an exception from here would keep the JVM from starting. */
  private static synchronized void start(
      String how, @Nullable String path, @Nullable String file, Instrumentation instrumentation) {
    try {
      JarFile jar = new JarFile(path == null ? ownJar() : new File(path), false);
      Class.forName("outrigger.Agent", true, loaderOf(jar))
          .getMethod(how, String.class, String.class, Instrumentation.class)
          .invoke(null, versionOf(jar), file, instrumentation);
    } catch (Throwable failure) {
      Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
      System.err.println("outrigger: cannot start, so the application runs without it: " + cause);
    }
  }

  private static File ownJar() throws URISyntaxException {
    return new File(Launcher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  private static ClassLoader loaderOf(JarFile jar) {
    return new AgentLoader(jar, Launcher.class.getProtectionDomain());
  }

  private static String versionOf(JarFile jar) throws IOException {
    return jar.getManifest().getMainAttributes().getValue("Implementation-Version");
  }
}
