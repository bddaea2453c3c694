package outrigger.config.schema;

import java.util.Locale;

/** The two kinds of outbound call. */
public enum Protocol {
  HTTP,
  JDBC;

  /** The name of this kind's block under {@code defaults}. */
  public String blockName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
