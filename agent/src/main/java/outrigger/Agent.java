package outrigger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Attendant;
import outrigger.channel.Desk;
import outrigger.config.Layers;
import outrigger.config.read.SystemProperties;
import outrigger.engine.Destinations;
import outrigger.engine.Engine;
import outrigger.management.Control;
import outrigger.management.JmxHooks;
import outrigger.management.LiveSettings;
import outrigger.management.Rig;
import outrigger.support.Coverage;
import outrigger.support.DaemonThreads;
import outrigger.support.InternalErrors;
import outrigger.support.Log;
import outrigger.support.PerClass;
import outrigger.weave.HookTable;
import outrigger.weave.JdkAccess;
import outrigger.weave.Transformer;

/**
 * Puts the parts together, and takes them apart again. It may run before {@code main}, so it
 * touches no JMX, logging, URL handler, DNS or TLS: the application may still want to set those up.
 */
public final class Agent implements Control.Exit {
  /** How long calls under way keep their deadlines and hooks once a detach has begun. */
  private static final long DRAIN = SECONDS.toNanos(5);

  private final Log log;
  private final InternalErrors errors;
  private final Destinations destinations;
  private final LiveSettings settings;
  private final Control control;
  private final JmxHooks jmx;
  private final Transformer transformer;
  private final Keeper keeper;
  private final Attendant attendant;
  private boolean detached;

  private Agent(String version, Layers layers, Log log, Instrumentation instrumentation) {
    this.log = log;
    errors = new InternalErrors(log);
    Coverage coverage = new Coverage(log);
    destinations = new Destinations(Engine.start(log, errors), layers.settings());
    settings = new LiveSettings(layers, destinations);
    control = new Control(version, settings, destinations, errors, coverage, this);
    jmx = new JmxHooks(control);
    HookTable table = new HookTable(Libraries.all(jmx));
    transformer = new Transformer(table, destinations, errors, coverage, instrumentation);
    keeper = new Keeper(control);
    attendant = new Attendant(control, log, errors);
  }

  /** Called by the launcher, by name, before {@code main}. */
  public static void start(String version, @Nullable String file, Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException {
    begin(version, file, instrumentation, false);
  }

  /** The same, in a JVM that is running. */
  public static void attach(String version, @Nullable String file, Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException {
    begin(version, file, instrumentation, true);
  }

  @Override
  public synchronized int detach() {
    if (detached) {
      return 0;
    }
    keeper.stop();
    control.endChaos();
    destinations.beginToStop();
    settings.end();
    long end = System.nanoTime() + DRAIN;
    while (callsInFlight() > 0 && end - System.nanoTime() > 0) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(10));
    }
    destinations.engine.stop();
    int left = callsInFlight();
    if (!isSafeToUninstall()) {
      throw new IllegalArgumentException(
          "the agent is off and stays, since it could not cut the transactions that it broke");
    }
    detached = true;
    jmx.unregister();
    transformer.uninstall();
    PerClass.dropAll();
    DaemonThreads.endIdleThreads();
    attendant.stop();
    log.line("detached");
    return left;
  }

  private static void begin(
      String version, @Nullable String argument, Instrumentation instrumentation, boolean late)
      throws ReflectiveOperationException, IOException {
    Log log = new Log(System.err);
    if (!JdkAccess.claimBridge(instrumentation)) {
      log.line("named more than once; only the first one runs");
      return;
    }
    String file =
        argument == null || argument.isEmpty() ? System.getenv("OUTRIGGER_CONFIG") : argument;
    Layers layers = Layers.load(file == null ? "" : file, System.getProperties());
    if (!layers.error().isEmpty()) {
      log.line(layers.error());
      if (!late && SystemProperties.isStrict(System.getProperties())) {
        log.line("not starting, because " + SystemProperties.STRICT + " is set");
        System.exit(1);
      }
    }
    Agent agent = new Agent(version, layers, log, instrumentation);
    agent.install(late);
    log.line("version " + version + ", mode " + layers.settings().mode() + ", " + describe(layers));
    String desk = late || !layers.settings().isChaosEnabled() ? null : System.getenv(Desk.VARIABLE);
    if (desk != null) {
      Rig.joinAsStarted(agent.control, desk, log);
    }
  }

  private void install(boolean late) {
    try {
      jmx.registerIfServerExists(transformer.install(late));
      keeper.start(late);
      attendant.start(late);
    } catch (RuntimeException | Error failure) {
      detach(); // half an agent could be neither steered nor removed
      throw failure;
    }
  }

  /** On a thread of its own, since a rollback can hang and commands must go on working. */
  private boolean isSafeToUninstall() {
    FutureTask<Boolean> preparation = new FutureTask<>(transformer::prepareToUninstall);
    new DaemonThreads("detach", errors).newThread(preparation).start();
    try {
      return preparation.get(2 * DRAIN, NANOSECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      return false;
    }
  }

  private int callsInFlight() {
    return destinations.allWithCalls().stream().mapToInt(each -> each.callsInFlight().size()).sum();
  }

  private static String describe(Layers layers) {
    if (!layers.error().isEmpty()) {
      return "only watching, because the settings are invalid";
    }
    return (layers.file().isEmpty() ? "no settings file" : "settings from " + layers.file())
        + (layers.settings().isChaosEnabled() ? ", chaos enabled" : "");
  }
}
