package outrigger.chaos;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import outrigger.channel.Line;
import outrigger.support.Log;

/** A report's samples and requests, in equal steps of time. */
final class Timeline {
  private static final int MOST_STEPS = 120;
  private static final int PARTS_OF_A_SAMPLE = 10;
  private static final int SHORTEST_STEP_MILLIS = 500;

  final double from;
  final double stepMillis;
  final int steps;
  final List<Track> tracks = new ArrayList<>();

  /** The load, or one destination. */
  static final class Track {
    final String name;
    final boolean isLoad;
    final double[] perSecond;
    final double[] errorsPerSecond;

    /** The slowest request, or the mean of the calls. It is NaN where none finished. */
    final double[] latencyMillis;

    /** The breaker's state at the end of each step. Empty for the load. */
    final String[] breaker;

    Track(String name, boolean isLoad, int steps) {
      this.name = Log.printable(name);
      this.isLoad = isLoad;
      perSecond = new double[steps];
      errorsPerSecond = new double[steps];
      latencyMillis = new double[steps];
      breaker = new String[isLoad ? 0 : steps];
    }
  }

  Timeline(Report report) {
    from = report.spans.isEmpty() ? report.startedAt : report.spans.get(0).from;
    double length = Math.max(1, report.endedAt() - from);
    steps = (int) Math.max(1, Math.min(MOST_STEPS, length / SHORTEST_STEP_MILLIS));
    stepMillis = length / steps;
    if (!report.visits.isEmpty()) {
      addLoad(report.visits);
    }
    report.samples.stream()
        .collect(
            Collectors.groupingBy(
                line -> line.destination, LinkedHashMap::new, Collectors.toList()))
        .forEach(this::addDestination);
  }

  private void addLoad(List<Visit> visits) {
    Track track = new Track("Requests to the program", true, steps);
    Arrays.fill(track.latencyMillis, Double.NaN);
    for (Visit visit : visits) {
      int step = stepOf(visit.startedAt);
      track.perSecond[step] += 1000 / stepMillis;
      track.errorsPerSecond[step] += visit.isGood() ? 0 : 1000 / stepMillis;
      track.latencyMillis[step] =
          track.latencyMillis[step] > visit.millis ? track.latencyMillis[step] : visit.millis;
    }
    tracks.add(track);
  }

  private void addDestination(String name, List<Line> samples) {
    Track track = new Track(name, false, steps);
    double[] finished = new double[steps];
    for (Line sample : samples) {
      int step = stepOf(sample.time - 1);
      double errors =
          sample.number("Failures")
              + sample.number("RejectedByBreaker")
              + sample.number("RejectedByBulkhead");
      spread(sample.number("Calls"), sample, track.perSecond);
      spread(errors, sample, track.errorsPerSecond);
      track.latencyMillis[step] += sample.number(Line.MILLIS);
      finished[step] += sample.number(Line.FINISHED);
      track.breaker[step] = sample.detail;
    }
    for (int step = 0; step < steps; step++) {
      track.latencyMillis[step] =
          finished[step] == 0 ? Double.NaN : track.latencyMillis[step] / finished[step];
      if (track.breaker[step] == null) {
        track.breaker[step] = step == 0 ? "CLOSED" : track.breaker[step - 1];
      }
    }
    if (DoubleStream.of(track.perSecond).sum() > 0) {
      tracks.add(track);
    }
  }

  /** Over the time that the sample covers, or a steady rate would look jagged. */
  private void spread(double count, Line sample, double[] perSecond) {
    double period = Math.max(1, sample.number(Line.PERIOD));
    for (int part = 0; part < PARTS_OF_A_SAMPLE; part++) {
      perSecond[stepOf(sample.time - period * (part + 0.5) / PARTS_OF_A_SAMPLE)] +=
          count / PARTS_OF_A_SAMPLE * 1000 / stepMillis;
    }
  }

  private int stepOf(double time) {
    return (int) Math.max(0, Math.min(steps - 1, (time - from) / stepMillis));
  }
}
