package outrigger;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.config.Layers;
import outrigger.config.read.SystemProperties;
import outrigger.engine.Destinations;
import outrigger.engine.Engine;
import outrigger.hook.Library;
import outrigger.http.BlindSpots;
import outrigger.http.apache.Apache3Hooks;
import outrigger.http.apache.Apache4Hooks;
import outrigger.http.apache.Apache5Hooks;
import outrigger.http.apache.Async4Hooks;
import outrigger.http.apache.Async5Hooks;
import outrigger.http.jdk.JdkHooks;
import outrigger.http.okhttp.OkHttpHooks;
import outrigger.http.reactor.ReactorHooks;
import outrigger.http.urlconnection.UrlConnectionHooks;
import outrigger.jdbc.StreamHooks;
import outrigger.jdbc.generic.GenericHooks;
import outrigger.jdbc.h2.H2Hooks;
import outrigger.jdbc.mysql.ConnectorJHooks;
import outrigger.jdbc.mysql.MariaDbHooks;
import outrigger.jdbc.pool.PoolHooks;
import outrigger.jdbc.postgres.PostgresHooks;
import outrigger.jdbc.sqlite.SqliteHooks;
import outrigger.management.Control;
import outrigger.management.JmxHooks;
import outrigger.net.NetworkHooks;
import outrigger.support.Coverage;
import outrigger.support.InternalErrors;
import outrigger.support.Log;
import outrigger.weave.HookTable;
import outrigger.weave.JdkAccess;
import outrigger.weave.Transformer;

/**
 * Puts the parts together. It runs before {@code main}, so it touches no JMX, logging, URL handler,
 * DNS or TLS: the application may still want to set those up.
 */
public final class Agent {
  private Agent() {}

  /** Called by the launcher, by name. */
  public static void start(
      String version, @Nullable String argument, Instrumentation instrumentation)
      throws ReflectiveOperationException, IOException {
    Log log = new Log(System.err);
    String file =
        argument == null || argument.isEmpty() ? System.getenv("OUTRIGGER_CONFIG") : argument;
    Layers layers = Layers.load(file == null ? "" : file, System.getProperties());
    if (!layers.error().isEmpty()) {
      log.line(layers.error());
      if (SystemProperties.isStrict(System.getProperties())) {
        log.line("not starting, because " + SystemProperties.STRICT + " is set");
        System.exit(1);
      }
    }

    JdkAccess.defineBridge(instrumentation);
    InternalErrors errors = new InternalErrors(log);
    Destinations destinations = new Destinations(Engine.start(log, errors), layers.settings());
    Coverage coverage = new Coverage(log);
    Control control = new Control(version, layers, destinations, log, errors, coverage);
    JmxHooks jmx = new JmxHooks(control);
    Transformer.install(
        new HookTable(libraries(jmx)), destinations, errors, coverage, instrumentation);
    jmx.registerIfServerExists(instrumentation);

    log.line("version " + version + ", mode " + layers.settings().mode() + ", " + describe(layers));
  }

  /** The table of hooks. A new client or driver is one more line here. */
  private static List<Library> libraries(JmxHooks jmx) {
    List<Library> libraries = new ArrayList<>(BlindSpots.all());
    Collections.addAll(
        libraries,
        new UrlConnectionHooks(),
        new JdkHooks(),
        new Apache3Hooks(),
        new Apache4Hooks(),
        new Apache5Hooks(),
        new Async4Hooks(),
        new Async5Hooks(),
        new OkHttpHooks(),
        new ReactorHooks(),
        new PostgresHooks(),
        ConnectorJHooks.current(),
        ConnectorJHooks.legacy(),
        new MariaDbHooks(),
        new H2Hooks(),
        new SqliteHooks(),
        new GenericHooks(),
        new StreamHooks(),
        PoolHooks.hikari(),
        PoolHooks.dbcp(),
        PoolHooks.tomcat(),
        PoolHooks.c3p0(),
        PoolHooks.druid(),
        new NetworkHooks(),
        jmx);
    return libraries;
  }

  private static String describe(Layers layers) {
    if (!layers.error().isEmpty()) {
      return "only watching, because the settings are invalid";
    }
    return layers.file().isEmpty() ? "no settings file" : "settings from " + layers.file();
  }
}
