package outrigger.chaos;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.stream.DoubleStream;
import outrigger.support.Json;

/** {@code report.json}. */
final class JsonReport {
  private JsonReport() {}

  static String of(Report report, Timeline timeline) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.setIndent("  ");
      json.beginObject()
          .name("passed")
          .value(report.hasPassed())
          .name("verdict")
          .value(report.verdict());
      json.name("command").value(report.command).name("title").value(report.title);
      json.name("startedAt").value(Instant.ofEpochMilli((long) timeline.from).toString());
      writeChecks("findings", report, true, json);
      writeChecks("checks", report, false, json);
      json.name("phases").beginArray();
      for (Span span : report.spans) {
        json.beginObject().name("name").value(span.name).name("faults").value(span.hasFaults);
        json.name("fromMillis").value(Math.round(span.from - timeline.from));
        json.name("toMillis").value(Math.round(span.to - timeline.from)).endObject();
      }
      writeTimeline(timeline, json.endArray().name("timeline"));
      json.endObject();
    }
    return text + "\n";
  }

  private static void writeChecks(String name, Report report, boolean findings, JsonWriter json)
      throws IOException {
    json.name(name).beginArray();
    for (Check check : report.sorted()) {
      Finding finding = check.finding;
      if (findings && finding != null) {
        json.beginObject()
            .name("flaw")
            .value(finding.flaw.toString())
            .name("cured")
            .value(check.result == Check.Result.CURED);
        json.name("destination").value(finding.destination).name("request").value(finding.request);
        json.name("frame").value(finding.site).name("evidence").value(finding.evidence);
        json.name("advice")
            .value(finding.advice)
            .name("settings")
            .value(finding.settings)
            .endObject();
      } else if (!findings && finding == null) {
        json.beginObject()
            .name("result")
            .value(check.result.toString())
            .name("group")
            .value(check.group);
        json.name("name").value(check.name).name("detail").value(check.detail).endObject();
      }
    }
    json.endArray();
  }

  private static void writeTimeline(Timeline timeline, JsonWriter json) throws IOException {
    json.beginObject()
        .name("stepMillis")
        .value(Math.round(timeline.stepMillis))
        .name("tracks")
        .beginArray();
    for (Timeline.Track track : timeline.tracks) {
      json.beginObject().name("name").value(track.name).name("isLoad").value(track.isLoad);
      json.name("perSecond").jsonValue(inOneLine(track.perSecond));
      json.name("errorsPerSecond").jsonValue(inOneLine(track.errorsPerSecond));
      json.name("latencyMillis").jsonValue(inOneLine(track.latencyMillis));
      json.name("breaker").jsonValue(Json.of(track.breaker).toString()).endObject();
    }
    json.endArray().endObject();
  }

  private static String inOneLine(double[] values) {
    return Json.of(
            DoubleStream.of(values)
                .mapToObj(value -> Double.isNaN(value) ? null : Math.round(value * 10) / 10.0)
                .toArray())
        .toString();
  }
}
