package outrigger.config.schema;

import java.util.Locale;

/** Whether the agent takes part in a call. */
public enum Mode {
  ENFORCE,
  SHADOW,
  OFF;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
