package outrigger.support;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes each event a log line, keeps the latest, and tells a listener. */
public final class Events {
  private static final int KEPT = 100;
  private static final int LONGEST_TEXT = 1000;

  private final Log log;
  private final Deque<Event> recent = new ArrayDeque<>();
  private volatile @Nullable Consumer<Event> listener;

  public Events(Log log) {
    this.log = log;
  }

  public void publish(String type, @Nullable String destination, String what) {
    String text = destination == null ? what : destination + ": " + what;
    if (text.length() > LONGEST_TEXT) {
      text = text.substring(0, LONGEST_TEXT) + "...";
    }
    Event event = new Event(type, destination, Log.printable(text));
    synchronized (this) {
      recent.addLast(event);
      if (recent.size() > KEPT) {
        recent.removeFirst();
      }
    }
    log.line(event.text);
    Consumer<Event> current = listener;
    if (current != null) {
      current.accept(event);
    }
  }

  /** The listener runs on the application's threads, so it must not block. */
  public void listen(@Nullable Consumer<Event> newListener) {
    listener = newListener;
  }

  /** The oldest first. */
  public synchronized String[] recent() {
    return recent.stream().map(Event::toString).toArray(String[]::new);
  }
}
