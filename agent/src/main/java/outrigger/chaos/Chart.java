package outrigger.chaos;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;

/** Draws one track of a timeline as SVG: throughput with errors, latency, and the breaker. */
final class Chart {
  private static final double WIDTH = 960;
  private static final double LEFT = 110;
  private static final double PLOT = WIDTH - LEFT - 20;
  private static final double PANEL = 64;
  private static final double RATES_TOP = 26;
  private static final double LATENCY_TOP = RATES_TOP + PANEL + 18;
  private static final double BREAKER_TOP = LATENCY_TOP + PANEL + 8;
  private static final double BREAKER_HEIGHT = 10;
  private static final double LETTER = 6;
  private static final int TICKS = 8;

  private final Markup svg;
  private final Timeline timeline;

  Chart(Markup svg, Timeline timeline) {
    this.svg = svg;
    this.timeline = timeline;
  }

  void draw(Timeline.Track track, List<Span> spans) throws XMLStreamException {
    double bottom = track.isLoad ? BREAKER_TOP - 8 : BREAKER_TOP + BREAKER_HEIGHT;
    svg.open(
        "svg",
        "viewBox",
        "0 0 " + WIDTH + " " + (bottom + 22),
        "role",
        "img",
        "aria-label",
        "Timeline of " + track.name);
    for (Span span : spans) {
      drawSpan(span, bottom);
    }
    double highest = drawScale(RATES_TOP, "/s", track.perSecond, track.errorsPerSecond);
    drawSeries(
        track.perSecond, RATES_TOP, highest, "calls", track.isLoad ? "requests" : "calls", 30);
    drawSeries(track.errorsPerSecond, RATES_TOP, highest, "errors", "errors", 44);
    drawSeries(
        track.latencyMillis,
        LATENCY_TOP,
        drawScale(LATENCY_TOP, " ms", track.latencyMillis),
        "latency",
        track.isLoad ? "slowest" : "mean latency",
        36);
    if (!track.isLoad) {
      drawBreaker(track.breaker);
    }
    double seconds = timeline.steps * timeline.stepMillis / 1000;
    double tick = roundUp(seconds / TICKS);
    for (int i = 0; i * tick <= seconds; i++) {
      svg.element(
          "text",
          plain(i * tick) + " s",
          "x",
          LEFT + PLOT * i * tick / seconds,
          "y",
          bottom + 16,
          "text-anchor",
          "middle");
    }
    svg.close();
  }

  private void drawSpan(Span span, double bottom) throws XMLStreamException {
    double left = x((span.from - timeline.from) / timeline.stepMillis);
    double width = x((span.to - timeline.from) / timeline.stepMillis) - left;
    if (span.hasFaults) {
      svg.open(
              "rect",
              "class",
              "fault",
              "x",
              left,
              "y",
              4,
              "width",
              Math.max(1, width - 1),
              "height",
              bottom - 4)
          .element("title", span.name)
          .close();
    }
    if (width > LETTER * span.name.length() + 4) {
      svg.element("text", span.name, "x", left + 3, "y", 16);
    }
  }

  /** Gives the value at the panel's top. */
  private double drawScale(double top, String unit, double[]... series) throws XMLStreamException {
    double highest =
        roundUp(
            Stream.of(series)
                .flatMapToDouble(DoubleStream::of)
                .filter(value -> value > 1)
                .max()
                .orElse(1));
    svg.empty(
        "line",
        "class",
        "axis",
        "x1",
        LEFT,
        "x2",
        LEFT + PLOT,
        "y1",
        top + PANEL,
        "y2",
        top + PANEL);
    svg.element("text", plain(highest) + unit, "x", LEFT - 6, "y", top + 4, "text-anchor", "end");
    svg.element("text", "0", "x", LEFT - 6, "y", top + PANEL, "text-anchor", "end");
    return highest;
  }

  /** It leaves a gap where there is no value. */
  private void drawSeries(
      double[] values, double top, double highest, String style, String label, double labelAt)
      throws XMLStreamException {
    svg.element("text", label, "class", style, "x", 0, "y", top + labelAt);
    StringBuilder points = new StringBuilder();
    for (int step = 0; step <= values.length; step++) {
      if (step < values.length && !Double.isNaN(values[step])) {
        double y = top + PANEL * (1 - values[step] / highest);
        points.append(
            String.format(Locale.ROOT, "%.1f,%.1f %.1f,%.1f ", x(step), y, x(step + 1), y));
      } else if (points.length() > 0) {
        svg.empty("polyline", "class", style, "points", points);
        points.setLength(0);
      }
    }
  }

  private void drawBreaker(String[] states) throws XMLStreamException {
    svg.element("text", "breaker", "x", 0, "y", BREAKER_TOP + BREAKER_HEIGHT - 1);
    int first = 0;
    for (int step = 1; step <= states.length; step++) {
      if (step == states.length || !states[step].equals(states[first])) {
        svg.open(
                "rect",
                "class",
                states[first],
                "x",
                x(first),
                "y",
                BREAKER_TOP,
                "width",
                x(step) - x(first),
                "height",
                BREAKER_HEIGHT)
            .element("title", states[first])
            .close();
        first = step;
      }
    }
  }

  private double x(double step) {
    return LEFT + PLOT * step / timeline.steps;
  }

  /** To 1, 2 or 5 times a power of ten. */
  private static double roundUp(double value) {
    double power = Math.pow(10, Math.floor(Math.log10(value)));
    return power
        * DoubleStream.of(1, 2, 5).filter(factor -> factor * power >= value).findFirst().orElse(10);
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number)
        .round(new MathContext(6))
        .stripTrailingZeros()
        .toPlainString();
  }
}
