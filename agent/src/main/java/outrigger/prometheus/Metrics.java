package outrigger.prometheus;

import io.prometheus.metrics.model.snapshots.ClassicHistogramBuckets;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Exemplars;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot;
import io.prometheus.metrics.model.snapshots.HistogramSnapshot.HistogramDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import outrigger.config.BulkheadSettings;
import outrigger.config.schema.FaultKind;
import outrigger.engine.Destination;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.stats.Counter;
import outrigger.engine.stats.Latencies;
import outrigger.management.Control;

/** The agent's figures in the model of the Prometheus client. Nothing is kept between scrapes. */
final class Metrics {
  private static final String PREFIX = "outrigger_";

  private final Map<Destination, Labels> labels = new LinkedHashMap<>();
  private final List<MetricSnapshot> all = new ArrayList<>();

  private Metrics() {}

  static MetricSnapshots of(Control control) {
    Metrics metrics = new Metrics();
    for (Destination destination : control.destinations.all()) {
      metrics.labels.put(destination, Labels.of("destination", destination.name()));
      destination.successes(); // which counts those whose bodies nobody reads
    }
    metrics.addCounters();
    if (control.destinations.settings().isChaosEnabled()) {
      metrics.addFaults();
    }
    metrics.addGauges();
    metrics.addLatencies();
    metrics.all.add(
        new CounterSnapshot(
            metadata("internal_errors", "Bugs in the agent itself."),
            Collections.singleton(
                new CounterDataPointSnapshot(
                    (double) control.errors.count(), Labels.EMPTY, null, 0))));
    metrics.gaugeOfAgent(
        "active_alerts", "The agent's alerts that hold now.", control.alerts.size());
    metrics.gaugeOfAgent(
        "settings_refused",
        "1 while the settings file is invalid.",
        control.settings.layers().error().isEmpty() ? 0 : 1);
    return new MetricSnapshots(metrics.all);
  }

  private void addCounters() {
    for (Counter counter : Counter.values()) {
      String name = counter.name().toLowerCase(Locale.ROOT);
      counter(
          name,
          "As the MBean's attribute of this name.",
          each -> (double) each.stats().get(counter));
    }
    counter(
        "breaker_openings",
        "How often the breaker has opened.",
        each -> (double) each.breaker().openings());
    counter(
        "breaker_down_seconds",
        "The time for which the breaker has not been closed.",
        each -> each.breaker().history().timeDown(each.now()) / 1e9);
  }

  /** With zeros, so that a rate sees the first fault of a kind. */
  private void addFaults() {
    List<CounterDataPointSnapshot> points = new ArrayList<>();
    labels.forEach(
        (each, own) -> {
          Map<FaultKind, Long> counts = each.faults.byKind();
          for (FaultKind kind : FaultKind.values()) {
            points.add(
                new CounterDataPointSnapshot(
                    counts.getOrDefault(kind, 0L).doubleValue(),
                    own.add("kind", kind.toString()),
                    null,
                    0));
          }
        });
    all.add(
        new CounterSnapshot(
            metadata("faults_injected", "Faults that have been injected."), points));
  }

  private void addGauges() {
    gauge("in_flight", "Calls that somebody is waiting for now.", Destination::inFlight);
    gauge(
        "oldest_call_seconds",
        "The age of the oldest call in flight.",
        each -> each.oldestCallAge() / 1e9);
    gauge(
        "concurrency_limit",
        "The places in the bulkhead, or 0 without one.",
        each -> {
          BulkheadSettings bulkhead = each.policies().bulkhead;
          return bulkhead == null ? 0 : bulkhead.maxConcurrent;
        });
    gauge(
        "deadline_seconds",
        "The deadline, or 0 without one.",
        each -> each.policies().deadline / 1e9);
    List<GaugeDataPointSnapshot> states = new ArrayList<>();
    labels.forEach(
        (destination, own) -> {
          BreakerState current = destination.breakerState();
          for (BreakerState state : BreakerState.values()) {
            Labels both = own.add("state", state.name().toLowerCase(Locale.ROOT));
            states.add(new GaugeDataPointSnapshot(state == current ? 1 : 0, both, null));
          }
        });
    all.add(new GaugeSnapshot(metadata("breaker_state", "1 for the breaker's state."), states));
  }

  private void addLatencies() {
    double[] bounds = Latencies.boundsInSeconds();
    List<HistogramDataPointSnapshot> points = new ArrayList<>();
    labels.forEach(
        (destination, own) -> {
          Latencies latencies = destination.stats().latencies();
          ClassicHistogramBuckets buckets = ClassicHistogramBuckets.of(bounds, latencies.counts());
          points.add(
              new HistogramDataPointSnapshot(
                  buckets, latencies.sumInSeconds(), own, Exemplars.EMPTY, 0));
        });
    all.add(
        new HistogramSnapshot(
            metadata("call_duration_seconds", "The duration of finished calls."), points));
  }

  private void counter(String name, String help, ToDoubleFunction<Destination> value) {
    List<CounterDataPointSnapshot> points = new ArrayList<>();
    labels.forEach(
        (each, own) ->
            points.add(new CounterDataPointSnapshot(value.applyAsDouble(each), own, null, 0)));
    all.add(new CounterSnapshot(metadata(name, help), points));
  }

  private void gauge(String name, String help, ToDoubleFunction<Destination> value) {
    List<GaugeDataPointSnapshot> points = new ArrayList<>();
    labels.forEach(
        (each, own) ->
            points.add(new GaugeDataPointSnapshot(value.applyAsDouble(each), own, null)));
    all.add(new GaugeSnapshot(metadata(name, help), points));
  }

  private void gaugeOfAgent(String name, String help, int value) {
    all.add(
        new GaugeSnapshot(
            metadata(name, help),
            Collections.singleton(new GaugeDataPointSnapshot(value, Labels.EMPTY, null))));
  }

  private static MetricMetadata metadata(String name, String help) {
    return new MetricMetadata(PREFIX + name, help);
  }
}
