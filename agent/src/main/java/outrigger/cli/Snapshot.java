package outrigger.cli;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import outrigger.config.schema.DurationType;
import outrigger.support.Json;
import outrigger.support.Log;

/** The attributes of an agent and its destinations at one moment. */
final class Snapshot {
  final Attributes agent;
  final Map<String, Attributes> destinations = new LinkedHashMap<>();
  final long takenAt = System.nanoTime();

  Snapshot(String json) {
    JsonObject all = JsonParser.parseString(json).getAsJsonObject();
    agent = new Attributes(all.getAsJsonObject("agent"));
    all.getAsJsonObject("destinations")
        .asMap()
        .forEach((name, each) -> destinations.put(name, new Attributes(each.getAsJsonObject())));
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

  private static void warn(String label, List<String> texts, List<String> lines) {
    for (String text : texts) {
      if (!text.isEmpty()) {
        lines.add(Paint.red(label + Log.printable(text)));
      }
    }
  }

  /** Those of one MBean. */
  static final class Attributes {
    private final JsonObject values;

    Attributes(JsonObject values) {
      this.values = values;
    }

    String text(String name) {
      return values.get(name).getAsString();
    }

    List<String> texts(String name) {
      // An agent of an earlier version lacks some.
      return values.has(name)
          ? Arrays.asList((String[]) Json.to(String[].class, values.get(name)))
          : Collections.emptyList();
    }

    double number(String name) {
      return values.get(name).getAsDouble();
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
  }
}
