package outrigger;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import outrigger.alert.Alerts;
import outrigger.alert.JvmLoad;
import outrigger.config.Settings;
import outrigger.engine.Destinations;
import outrigger.management.Control;
import outrigger.management.LiveSettings;
import outrigger.prometheus.Endpoint;
import outrigger.support.Chore;
import outrigger.support.Event;

/** The agent's housework: saved files, overrides that end, the metrics port and the alerts. */
final class Keeper extends Chore {
  private static final long TICK = MILLISECONDS.toNanos(400);
  private static final int TICKS_BETWEEN_ALERTS = 12;

  private final LiveSettings settings;
  private final Destinations destinations;
  private final Control control;

  private @Nullable Alerts alerts;
  private @Nullable Closeable endpoint;
  private String served = "";
  private @Nullable String refused;
  private int ticks;

  Keeper(Control control) {
    super("keeper", control.errors);
    this.control = control;
    settings = control.settings;
    destinations = control.destinations;
  }

  @Override
  protected long runOnce() throws IOException {
    settings.expireOverrides();
    destinations.engine.chaos.expire();
    settings.reloadIfSaved();
    serveMetrics(settings.layers().settings());
    if (++ticks == TICKS_BETWEEN_ALERTS) {
      ticks = 0;
      alerts = alerts != null ? alerts : new Alerts(destinations, new JvmLoad());
      control.alerts = alerts.check();
    }
    long firstEnd = settings.layers().overrides().firstEnd();
    return Math.min(TICK, firstEnd - destinations.engine.clock.now());
  }

  @Override
  protected void finish() throws IOException {
    if (endpoint != null) {
      endpoint.close();
    }
    endpoint = null;
    served = "";
  }

  /** A port that is taken is tried again, since the JVM before this one may still have it. */
  private void serveMetrics(Settings inForce) throws IOException {
    int port = inForce.prometheusPort();
    String host = inForce.prometheusHost();
    String wanted = port == 0 ? "" : host + ":" + port;
    if (wanted.equals(served) || (wanted.equals(refused) && ticks != 0)) {
      return;
    }
    finish();
    try {
      if (port != 0) {
        endpoint = new Endpoint(host, port, control);
        tell("serving /metrics on " + wanted);
      }
      served = wanted;
      refused = null;
    } catch (IOException e) {
      if (!wanted.equals(refused)) {
        tell("cannot serve /metrics on " + wanted + ": " + e.getMessage());
      }
      refused = wanted;
    }
  }

  private void tell(String text) {
    destinations.engine.events.publish(Event.SETTINGS, null, text);
  }
}
