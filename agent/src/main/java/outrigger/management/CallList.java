package outrigger.management;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import outrigger.config.schema.DurationType;
import outrigger.engine.CallInFlight;
import outrigger.engine.Destinations;
import outrigger.support.Columns;
import outrigger.support.Frames;

/** The calls in flight as a table, the oldest first. */
final class CallList {
  /** Each thread is stopped for a moment to have its stack read. */
  private static final int MAX_LISTED = 1000;

  private CallList() {}

  /** Empty where there are none, and else with a line of headings. */
  static String[] of(Destinations destinations) {
    List<CallInFlight> calls = new ArrayList<>();
    destinations.allWithCalls().forEach(each -> calls.addAll(each.callsInFlight()));
    if (calls.isEmpty()) {
      return new String[0];
    }
    calls.sort(Comparator.comparingLong(call -> -call.age));
    Columns table = new Columns(">AGE", "DESTINATION", "CALL", "PHASE", "THREAD", "CALLED FROM");
    for (CallInFlight call : calls.subList(0, Math.min(calls.size(), MAX_LISTED))) {
      Thread thread = call.thread;
      table.add(
          DurationType.rough(call.age),
          call.destination,
          call.request,
          call.phase,
          thread == null ? "(asynchronous)" : nameOf(thread),
          thread == null ? "" : Frames.ofApplication(thread.getStackTrace()));
    }
    List<String> lines = table.lines();
    if (calls.size() > MAX_LISTED) {
      lines.add("and " + (calls.size() - MAX_LISTED) + " younger calls");
    }
    return lines.toArray(new String[0]);
  }

  /** A virtual thread often has none, and some clients name a thread after its URL. */
  private static String nameOf(Thread thread) {
    return thread.getName().isEmpty()
        ? "#" + thread.getId()
        : thread.getName().replaceAll("://\\S*|\\?.*", "...");
  }
}
