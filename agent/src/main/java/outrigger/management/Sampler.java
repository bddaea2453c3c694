package outrigger.management;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import outrigger.channel.Desk;
import outrigger.channel.Line;
import outrigger.engine.Destination;
import outrigger.engine.stats.Latencies;

/** Notes what the destinations' counters have gained since it last looked. */
final class Sampler {
  private final Control control;
  private final Map<String, Method> counters = new HashMap<>();
  private Map<Destination, Line> totals = new HashMap<>();
  private double takenAt = Line.now();

  Sampler(Control control) throws NoSuchMethodException {
    this.control = control;
    for (String name : Desk.COUNTERS) {
      counters.put(name, DestinationMXBean.class.getMethod("get" + name));
    }
  }

  /** A line for each destination at which anything has changed. */
  List<Line> take(int order) throws ReflectiveOperationException {
    List<Line> samples = new ArrayList<>();
    Map<Destination, Line> next = new HashMap<>();
    for (Destination destination : control.destinations.all()) {
      Line total = totalsOf(destination, order);
      Line before = totals.get(destination);
      Line gained = sampleOf(destination, order);
      total.numbers.forEach(
          (name, value) -> {
            double earlier =
                before == null || before.number(name) > value ? 0 : before.number(name);
            if (value > earlier) {
              gained.numbers.put(name, value - earlier);
            }
          });
      if (before == null || !gained.numbers.isEmpty() || !before.detail.equals(total.detail)) {
        gained.numbers.put(Line.PERIOD, gained.time - takenAt);
        samples.add(gained);
      }
      next.put(destination, total);
    }
    totals = next;
    takenAt = Line.now();
    return samples;
  }

  private Line totalsOf(Destination destination, int order) throws ReflectiveOperationException {
    Line total = sampleOf(destination, order);
    DestinationBean bean = new DestinationBean(destination, control);
    for (Map.Entry<String, Method> counter : counters.entrySet()) {
      total.numbers.put(counter.getKey(), ((Number) counter.getValue().invoke(bean)).doubleValue());
    }
    destination
        .faults
        .byKind()
        .forEach((kind, count) -> total.numbers.put(kind.toString(), count.doubleValue()));
    Latencies latencies = destination.stats().latencies();
    total.numbers.put(Line.FINISHED, (double) LongStream.of(latencies.counts()).sum());
    total.numbers.put(Line.MILLIS, latencies.sumInSeconds() * 1000);
    return total;
  }

  private static Line sampleOf(Destination destination, int order) {
    return new Line(
        order,
        Line.SAMPLE,
        destination.name(),
        destination.protocol().blockName(),
        "",
        destination.breakerState().name());
  }
}
