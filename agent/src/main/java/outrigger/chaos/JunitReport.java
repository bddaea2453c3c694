package outrigger.chaos;

import javax.xml.stream.XMLStreamException;

/** {@code junit.xml}, with a test case for each check. */
final class JunitReport {
  private JunitReport() {}

  static String of(Report report) throws XMLStreamException {
    Markup xml = new Markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    xml.open(
        "testsuite",
        "name",
        "chaos " + report.command + ": " + report.title,
        "tests",
        report.checks.size(),
        "failures",
        report.count(Check.Result.FAILED),
        "errors",
        0,
        "skipped",
        report.count(Check.Result.SKIPPED),
        "time",
        (report.endedAt() - report.startedAt) / 1000);
    for (Check check : report.sorted()) {
      String lines = String.join("\n", check.lines());
      xml.open(
          "testcase",
          "classname",
          check.group,
          "name",
          check.name + (check.result == Check.Result.CURED ? " (cured)" : ""));
      if (check.result == Check.Result.FAILED) {
        xml.element("failure", lines, "message", check.detail);
      } else if (check.result == Check.Result.SKIPPED) {
        xml.empty("skipped", "message", check.detail);
      } else {
        xml.element("system-out", lines);
      }
      xml.close();
    }
    return xml.close().end();
  }
}
