package outrigger.chaos;

import java.util.Locale;

/** What a sweep looks for. */
enum Flaw {
  HANGS("Hangs with no timeout"),
  REPEATS_WRITE("Repeats a write after a lost reply"),
  RETRIES_WITHOUT_BACKOFF("Retries without backoff"),
  ACCEPTS_CUT_BODY("Takes a cut body for whole"),
  DOES_NOT_RECOVER("Does not recover");

  final String title;

  Flaw(String title) {
    this.title = title;
  }

  /** As report.json has it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
