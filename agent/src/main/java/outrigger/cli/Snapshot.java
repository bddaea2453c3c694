package outrigger.cli;

import static java.util.Objects.requireNonNull;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import outrigger.config.schema.DurationType;
import outrigger.support.Log;

/** The attributes of an agent and its destinations at one moment. */
final class Snapshot {
  final Attributes agent;
  final Map<String, Attributes> destinations = new LinkedHashMap<>();
  final long takenAt = System.nanoTime();

  /** As a stream, since a tree of 1,000 destinations takes a JVM that has just started too long. */
  Snapshot(String json) throws IOException {
    JsonReader in = new JsonReader(new StringReader(json));
    in.beginObject();
    enter("agent", in);
    agent = new Attributes(in);
    enter("destinations", in);
    in.beginObject();
    while (in.hasNext()) {
      destinations.put(in.nextName(), new Attributes(in));
    }
  }

  /** What an operator must not overlook, in a few lines. */
  List<String> summary() {
    String file = agent.text("ConfigFile");
    List<String> lines = new ArrayList<>();
    lines.add(
        Paint.bold(
            Log.printable(
                "Outrigger "
                    + agent.text("Version")
                    + ", mode "
                    + agent.text("Mode")
                    + (file.isEmpty() ? ", no settings file" : ", settings from " + file))));
    warn("Settings refused: ", Collections.singletonList(agent.text("ConfigError")), lines);
    warn("Alert: ", agent.texts("ActiveAlerts"), lines);
    warn("Fault: ", agent.texts("ActiveFaults"), lines);
    warn("Unprotected: ", agent.texts("Unprotected"), lines);
    if (agent.number("InternalErrors") > 0) {
      lines.add(Paint.red("Internal errors: " + agent.text("InternalErrors") + "; see its log"));
    }
    return lines;
  }

  private static void enter(String member, JsonReader in) throws IOException {
    if (!in.nextName().equals(member)) {
      throw new IOException("the agent's status has no " + member);
    }
  }

  private static void warn(String label, List<String> texts, List<String> lines) {
    for (String text : texts) {
      if (!text.isEmpty()) {
        lines.add(Paint.red(label + Log.printable(text)));
      }
    }
  }

  /** Those of one MBean. */
  static final class Attributes {
    private final Map<String, String> values = new HashMap<>(128);
    private final Map<String, List<String>> lists = new HashMap<>();

    Attributes(JsonReader in) throws IOException {
      in.beginObject();
      while (in.hasNext()) {
        String name = in.nextName();
        if (in.peek() == JsonToken.BEGIN_ARRAY) {
          lists.put(name, listIn(in));
        } else {
          values.put(name, in.nextString());
        }
      }
      in.endObject();
    }

    String text(String name) {
      return requireNonNull(values.get(name), name);
    }

    /** An agent of an earlier version lacks some. */
    List<String> texts(String name) {
      return lists.getOrDefault(name, Collections.emptyList());
    }

    double number(String name) {
      return Double.parseDouble(text(name));
    }

    long rejected() {
      return (long) (number("RejectedByBreaker") + number("RejectedByBulkhead"));
    }

    /** A duration in milliseconds for a table, or a dash for 0. */
    String millis(String name) {
      double millis = number(name);
      if (millis > 0 && millis < 10) {
        return Math.max(1, Math.round(millis * 10)) / 10.0 + "ms";
      }
      return millis == 0 ? "-" : DurationType.rough((long) (millis * 1e6));
    }

    boolean isClosed() {
      return text("BreakerState").endsWith("CLOSED");
    }

    private static List<String> listIn(JsonReader in) throws IOException {
      List<String> texts = new ArrayList<>();
      in.beginArray();
      while (in.hasNext()) {
        texts.add(in.nextString());
      }
      in.endArray();
      return texts;
    }
  }
}
