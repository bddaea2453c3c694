package outrigger.management;

import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicBoolean;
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
  private final AtomicBoolean registered = new AtomicBoolean();

  public JmxHooks(Control control) {
    super("");
    this.control = control;
    around(
        "java.lang.management.ManagementFactory",
        Point.PLATFORM_SERVER,
        "getPlatformMBeanServer()");
  }

  /** Catches up where an agent that started earlier has made the server already. */
  public void registerIfServerExists(Instrumentation instrumentation) {
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (loaded.getName().equals("com.sun.jmx.mbeanserver.JmxMBeanServer")) {
        Registrar.askIfServerExists();
        return;
      }
    }
  }

  @Override
  public Adapter newAdapter(Services services) {
    return this;
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second) {
    return registered.get() ? null : this;
  }

  @Override
  public Object exit(@Nullable Object server, @Nullable Throwable thrown) {
    if (server != null && registered.compareAndSet(false, true)) {
      Registrar.register(server, control);
    }
    return Then.PROCEED;
  }
}
