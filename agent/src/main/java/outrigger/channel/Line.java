package outrigger.channel;

import com.google.gson.JsonArray;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import outrigger.support.Json;

/** A line of an agent's journal. */
public final class Line {
  /** An order has been taken. The detail says why it was refused, if it was. */
  public static final String TAKEN = "taken";

  /**
   * What a destination's counters have gained since its last sample. The detail is its breaker's
   * state.
   */
  public static final String SAMPLE = "sample";

  /**
   * Among a sample's numbers: the calls that have finished, and the milliseconds that they took.
   */
  public static final String FINISHED = "finished";

  public static final String MILLIS = "millis";

  /** The milliseconds that a sample covers. */
  public static final String PERIOD = "period";

  private static final long EPOCH_AT_START = System.currentTimeMillis();
  private static final long NANOS_AT_START = System.nanoTime();

  public final double time;

  /** The number of the order that was in force. */
  public final int order;

  /** One of the words here or in {@link Marks}, or a kind of fault. */
  public final String what;

  public final String destination;

  /** Of a sample, the protocol. */
  public final String request;

  public final String site;
  public final String detail;

  /** By the names of counters and of kinds of fault. Zeros are left out. */
  public final Map<String, Double> numbers = new HashMap<>();

  /** The journal in which it was read, which stands for its JVM. */
  public @Nullable Path source;

  public Line(
      int order, String what, String destination, String request, String site, String detail) {
    this(now(), order, what, destination, request, site, detail);
  }

  private Line(
      double time,
      int order,
      String what,
      String destination,
      String request,
      String site,
      String detail) {
    this.time = time;
    this.order = order;
    this.what = what;
    this.destination = destination;
    this.request = request;
    this.site = site;
    this.detail = detail;
  }

  /** Milliseconds that never go back, and on which the processes of one machine agree. */
  public static double now() {
    return EPOCH_AT_START + (System.nanoTime() - NANOS_AT_START) / 1e6;
  }

  public static Line parse(String text, Path journal) {
    JsonArray cells = JsonParser.parseString(text).getAsJsonArray();
    IntFunction<String> word = index -> cells.get(index).getAsString().intern();
    Line line =
        new Line(
            cells.get(0).getAsDouble(),
            cells.get(1).getAsInt(),
            word.apply(2),
            word.apply(3),
            word.apply(4),
            word.apply(5),
            word.apply(6));
    line.source = journal;
    for (int i = 7; i < cells.size(); i += 2) {
      line.numbers.put(word.apply(i), cells.get(i + 1).getAsDouble());
    }
    return line;
  }

  public double number(String name) {
    return numbers.getOrDefault(name, 0.0);
  }

  @Override
  public String toString() {
    List<Object> cells =
        new ArrayList<>(Arrays.asList(time, order, what, destination, request, site, detail));
    numbers.forEach((name, value) -> Collections.addAll(cells, name, value));
    return Json.of(cells.toArray()).toString();
  }
}
