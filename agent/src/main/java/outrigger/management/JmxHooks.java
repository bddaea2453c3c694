package outrigger.management;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.Library;
import outrigger.hook.Services;

/**
 * Registers the MBeans when somebody first asks for the platform's server. Asking for it earlier
 * would defeat a log manager or a server builder that the application sets in {@code main}.
 */
public final class JmxHooks extends Library implements Adapter, Interception {
  private enum Point {
    PLATFORM_SERVER
  }

  private final Control control;
  private volatile boolean done;
  private @Nullable Registrar registrar;

  public JmxHooks(Control control) {
    super("");
    this.control = control;
    around(
        "java.lang.management.ManagementFactory",
        Point.PLATFORM_SERVER,
        "getPlatformMBeanServer()");
  }

  /**
   * Catches up where the application, or an agent that started earlier, has made the server
   * already.
   */
  public void registerIfServerExists(Class<?>[] allLoaded) {
    for (Class<?> loaded : allLoaded) {
      if (loaded.getName().equals("com.sun.jmx.mbeanserver.JmxMBeanServer")) {
        Registrar.askIfServerExists();
        return;
      }
    }
  }

  public synchronized void unregister() {
    done = true;
    if (registrar != null) {
      registrar.unregisterAll();
    }
  }

  @Override
  public Adapter newAdapter(Services services) {
    return this;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second) {
    return done ? null : this;
  }

  @Override
  public synchronized Object exit(@Nullable Object server, @Nullable Throwable thrown) {
    if (server != null && !done) {
      done = true;
      registrar = new Registrar(server, control);
      registrar.registerAll();
    }
    return Then.PROCEED;
  }
}
