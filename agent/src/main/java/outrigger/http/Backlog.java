package outrigger.http;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a client signals about a response, until it is known whether the application gets it.
 */
final class Backlog {
  private final Deque<Attempt.Signal> held = new ArrayDeque<>(0);
  private volatile boolean open;
  private boolean dropped;

  boolean isOpen() {
    return open;
  }

  /** False if the signal is to be passed on at once. */
  synchronized boolean keeps(Attempt.Signal signal) {
    if (!open && !dropped) {
      held.add(signal);
    }
    return !open;
  }

  /** Passes on what was held, in order, and from then on holds nothing. */
  void open() throws Exception {
    for (Attempt.Signal signal = next(); signal != null; signal = next()) {
      signal.pass();
    }
  }

  synchronized void drop() {
    dropped = true;
    open = false;
    held.clear();
  }

  private synchronized Attempt.@Nullable Signal next() {
    open = held.isEmpty() && !dropped;
    return held.poll();
  }
}
