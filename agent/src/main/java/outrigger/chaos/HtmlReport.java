package outrigger.chaos;

import java.time.Instant;
import javax.xml.stream.XMLStreamException;
import outrigger.config.schema.DurationType;

/** {@code report.html}: one file with no script, which needs no network. */
final class HtmlReport {
  private static final int MOST_TRACKS = 25;

  private static final String STYLE =
      "body{font:15px/1.45 system-ui,sans-serif;color:#1c2330;background:#fff;max-width:960px;margin:0 auto;padding:24px;overflow-wrap:anywhere}"
          + "h1{margin:0;padding:14px 18px;border-radius:6px;color:#fff;font-size:24px}"
          + "h1.failed{background:#b3261e}h1.passed{background:#1b6e3c}"
          + "h2{font-size:19px;margin:28px 0 8px}h3{font-size:15px;margin:14px 0 4px}"
          + ".about{color:#566074}article{border-left:4px solid #b3261e;padding:1px 14px;margin:12px 0;background:#f6f7f9}"
          + "article.cured{border-color:#1b6e3c}article p{margin:4px 0 8px}"
          + "pre{background:#fff;border:1px solid #d9dde5;padding:8px;white-space:pre-wrap}"
          + "table{border-collapse:collapse;width:100%}td,th{text-align:left;vertical-align:top;padding:4px 12px 4px 0;border-top:1px solid #d9dde5}"
          + "td:first-child,th:first-child{white-space:nowrap}td.passed{color:#1b6e3c}td.skipped{color:#8a5a00}"
          + "svg{width:100%;font-size:11px}text{fill:#566074}polyline{fill:none;stroke-width:2;stroke-linejoin:round;stroke-linecap:round}"
          + ".axis{stroke:#c3c9d4}.fault{fill:#fdecd2}"
          + "polyline.calls{stroke:#1f5fbf}text.calls{fill:#1f5fbf}polyline.errors{stroke:#b3261e;stroke-dasharray:5 3}text.errors{fill:#b3261e}"
          + "polyline.latency{stroke:#6b3fa0}text.latency{fill:#6b3fa0}"
          + ".CLOSED,.FORCED_CLOSED{fill:#9fd3b0}.OPEN,.FORCED_OPEN{fill:#b3261e}.HALF_OPEN{fill:#e0a100}";

  private HtmlReport() {}

  static String of(Report report, Timeline timeline) throws XMLStreamException {
    Markup html = new Markup("<!DOCTYPE html>");
    html.open("html", "lang", "en").open("head").empty("meta", "charset", "utf-8");
    html.empty(
        "meta",
        "http-equiv",
        "Content-Security-Policy",
        "content",
        "default-src 'none'; style-src 'unsafe-inline'");
    html.empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    html.element("title", report.verdict() + " " + report.title)
        .element("style", STYLE)
        .close()
        .open("body");
    html.element("h1", report.verdict(), "class", report.hasPassed() ? "passed" : "failed");
    long length = (long) ((report.endedAt() - timeline.from) * 1e6);
    html.element(
        "p",
        "Outrigger chaos "
            + report.command
            + " of "
            + report.title
            + ", "
            + Instant.ofEpochSecond((long) timeline.from / 1000)
            + ", for "
            + DurationType.rough(length),
        "class",
        "about");
    writeFailures(report, html);
    html.element("h2", "Timeline")
        .element(
            "p",
            "Faults were on in the shaded parts. A breaker is green when closed, red when open and amber in between.",
            "class",
            "about");
    for (Timeline.Track track :
        timeline.tracks.subList(0, Math.min(MOST_TRACKS, timeline.tracks.size()))) {
      new Chart(html.element("h3", track.name), timeline).draw(track, report.spans);
    }
    if (timeline.tracks.size() > MOST_TRACKS) {
      html.element("p", "The other destinations are in report.json.", "class", "about");
    }
    writeOthers(report, html);
    return html.end();
  }

  private static void writeFailures(Report report, Markup html) throws XMLStreamException {
    for (Check check : report.sorted()) {
      if (isProminent(check)) {
        html.open("article", "class", check.result);
        html.element(
            "h3",
            (check.result == Check.Result.CURED ? "Cured by the settings. " : "") + check.name);
        html.element("p", check.group, "class", "about");
        for (String line : check.lines()) {
          html.element(
              check.finding != null && line.equals(check.finding.settings) ? "pre" : "p", line);
        }
        html.close();
      }
    }
  }

  private static void writeOthers(Report report, Markup html) throws XMLStreamException {
    html.element("h2", "Checks").open("table").open("tr");
    html.element("th", "Result")
        .element("th", "Where")
        .element("th", "Check")
        .element("th", "Seen")
        .close();
    for (Check check : report.checks) {
      if (!isProminent(check)) {
        html.open("tr").element("td", check.result.toString(), "class", check.result);
        html.element("td", check.group)
            .element("td", check.name)
            .element("td", check.detail)
            .close();
      }
    }
    html.close();
  }

  private static boolean isProminent(Check check) {
    return check.result == Check.Result.FAILED || check.result == Check.Result.CURED;
  }
}
