package outrigger.config.read;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigUtil;
import java.util.Properties;
import java.util.TreeSet;
import outrigger.config.schema.Keys;

/** Reads the {@code -Doutrigger.*} properties. */
public final class SystemProperties {
  /** Says what happens to bad settings, so it is no setting itself. */
  public static final String STRICT = "outrigger.strict";

  static final String FLAG = "-D";

  private static final String PREFIX = "outrigger.";

  private SystemProperties() {}

  /** A bare {@code -Doutrigger.strict} means what it says. */
  public static boolean isStrict(Properties properties) {
    return !properties.getProperty(STRICT, "false").equalsIgnoreCase("false");
  }

  /** The agent's own as they are now, since the application may change or replace them all. */
  public static Properties snapshot(Properties properties) {
    Properties own = new Properties();
    for (String name : properties.stringPropertyNames()) {
      if (name.startsWith(PREFIX)) {
        own.setProperty(name, properties.getProperty(name, ""));
      }
    }
    return own;
  }

  /** Only {@code -Doutrigger.mode}, which must work whatever else is wrong. */
  public static Layer readMode(Properties properties) {
    String name = PREFIX + Keys.MODE;
    Properties mode = new Properties();
    mode.setProperty(name, properties.getProperty(name, Keys.MODE.defaultValue().toString()));
    try {
      return read(mode, new Sources());
    } catch (SettingsException e) {
      return Layer.EMPTY;
    }
  }

  public static Layer read(Properties properties, Sources sources) throws SettingsException {
    Config all = null;
    // Sorted, so that the outcome of two that overlap does not depend on hashing.
    for (String name : new TreeSet<>(properties.stringPropertyNames())) {
      if (name.startsWith(PREFIX) && !name.equals(STRICT)) {
        Config one = parse(name, properties.getProperty(name, "").trim());
        all = all == null ? one : one.withFallback(all);
      }
    }
    return all == null
        ? Layer.EMPTY
        : LayerReader.read(new Node(PREFIX, all.root(), all.root()), sources);
  }

  /** A value is plain text unless it is a list or a block, so that a URL needs no quotes. */
  private static Config parse(String name, String value) throws SettingsException {
    boolean isHocon = value.startsWith("[") || value.startsWith("{") || value.startsWith("\"");
    String line =
        name.substring(PREFIX.length()) + " = " + (isHocon ? value : ConfigUtil.quoteString(value));
    try {
      return Includes.parse(FLAG + name, line).resolve();
    } catch (ConfigException e) {
      throw SyntaxErrors.explain(e, FLAG + name);
    }
  }
}
