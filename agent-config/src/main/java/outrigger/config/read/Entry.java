package outrigger.config.read;

/** A value as it was written: what it says, where, and in which text. */
public final class Entry {
  private final Object value;
  private final String where;
  private final LayerReader source;

  Entry(Object value, String where, LayerReader source) {
    this.value = value;
    this.where = where;
    this.source = source;
  }

  Object value() {
    return value;
  }

  public String where() {
    return where;
  }

  /** Whether both were written in one go: in the file, in the properties or in one override. */
  public boolean sharesSourceWith(Entry other) {
    return source == other.source;
  }

  /** Stands for the live override that wrote it, and is the same for all other sources. */
  public Object override() {
    return source.isOverride() ? source : false;
  }

  public SettingsException error(String cause) {
    return new SettingsException(where, cause);
  }
}
