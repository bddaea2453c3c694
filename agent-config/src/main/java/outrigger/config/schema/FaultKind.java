package outrigger.config.schema;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The faults that can be injected. */
public enum FaultKind {
  DELAY(null, "Makes the dependency slow to answer."),
  HANG(null, "Keeps the dependency from ever answering. Nothing is sent."),
  REFUSE(null, "Refuses the connection. Nothing is sent."),
  UNKNOWN_HOST(null, "Fails the lookup of the host's name. Nothing is sent."),
  STATUS(Protocol.HTTP, "Answers in the dependency's place. Nothing is sent."),
  LOSE_REPLY(null, "Makes the real call, and then breaks the connection."),
  DRIP(Protocol.HTTP, "Slows the body of the real response down."),
  CUT(Protocol.HTTP, "Ends the body of the real response early."),
  SQL_ERROR(Protocol.JDBC, "Fails a statement or a commit. Nothing is applied.");

  final @Nullable Protocol onlyFor;
  final String description;

  FaultKind(@Nullable Protocol onlyFor, String description) {
    this.onlyFor = onlyFor;
    this.description = description;
  }

  /** As it is written in the settings. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
