package outrigger.chaos;

import outrigger.channel.Line;
import outrigger.config.read.Overrides;

/** A flaw at one place in the program. */
public final class Finding {
  final Flaw flaw;
  final String destination;
  final String request;
  final String site;
  final String evidence;
  final String advice;

  /** A line of HOCON, relative to {@code outrigger}, or empty where no setting helps. */
  final String settings;

  /** Takes a line about the call, and policies for its destination. */
  Finding(Flaw flaw, Line call, String evidence, String advice, String policies) {
    this.flaw = flaw;
    this.evidence = evidence;
    this.advice = advice;
    destination = call.destination;
    request = call.request;
    site = call.site;
    settings =
        policies.isEmpty()
            ? ""
            : "destinations." + Overrides.quoted(destination) + " { " + policies + " }";
  }

  /** The same with other settings, under which its destination may have another name. */
  String identity() {
    return identityOf(flaw, request, site);
  }

  static String identityOf(Flaw flaw, String request, String site) {
    return flaw == Flaw.DOES_NOT_RECOVER ? flaw + " " + site : flaw + " " + request + " " + site;
  }
}
