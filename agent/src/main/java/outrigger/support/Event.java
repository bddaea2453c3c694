package outrigger.support;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A change of state that an operator should hear of. */
public final class Event {
  public static final String BREAKER = "outrigger.breaker";
  public static final String SETTINGS = "outrigger.settings";
  public static final String ABORT = "outrigger.abort";
  public static final String FAULT = "outrigger.fault";
  public static final String ALERT = "outrigger.alert";

  public final String type;

  /** The destination that it is about, or null for the agent as a whole. */
  public final @Nullable String destination;

  public final String text;
  public final long epochMillis = System.currentTimeMillis();

  Event(String type, @Nullable String destination, String text) {
    this.type = type;
    this.destination = destination;
    this.text = text;
  }

  @Override
  public String toString() {
    return Instant.ofEpochSecond(epochMillis / 1000) + " " + text;
  }
}
