package outrigger.management;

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
  private Map<Destination, Line> totals = new HashMap<>();

  Sampler(Control control) {
    this.control = control;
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
        samples.add(gained);
      }
      next.put(destination, total);
    }
    totals = next;
    return samples;
  }

  private Line totalsOf(Destination destination, int order) throws ReflectiveOperationException {
    Line total = sampleOf(destination, order);
    DestinationBean bean = new DestinationBean(destination, control);
    for (String name : Desk.COUNTERS) {
      total.numbers.put(
          name,
          ((Number) DestinationMXBean.class.getMethod("get" + name).invoke(bean)).doubleValue());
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
