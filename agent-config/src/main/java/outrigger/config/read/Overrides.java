package outrigger.config.read;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigUtil;
import java.util.List;
import outrigger.config.schema.Key;

/** Reads live overrides. Whoever sends them must not gain access to files or the environment. */
public final class Overrides {
  private static final String SOURCE = "override";
  private static final int MAX_CHARACTERS = 1 << 20;

  private Overrides() {}

  /** Reads HOCON that is relative to {@code outrigger}. */
  public static Layer read(String hocon) throws SettingsException {
    return read(parse(hocon));
  }

  /** Reads HOCON that is relative to one destination. */
  public static Layer read(String destination, String hocon) throws SettingsException {
    return read(parse(hocon).atKey(destination).atKey(LayerReader.DESTINATIONS));
  }

  /** The HOCON that sets one key to a text, which stays a text whatever it holds. */
  public static String assignment(Key<?> key, String text) {
    return key.path() + " = " + ConfigUtil.quoteString(text);
  }

  /** A name as HOCON takes it for a key. */
  public static String quoted(String name) {
    return ConfigUtil.joinPath(name);
  }

  private static Layer read(Config config) throws SettingsException {
    Node root = new Node(SOURCE, config.root(), config.root());
    root.checkNesting();
    return read(root.where(), root.members());
  }

  /** Reads some members of a block as if they stood under {@code outrigger}. */
  public static Layer read(String where, List<Node> members) throws SettingsException {
    return LayerReader.readOverride(where, members);
  }

  private static Config parse(String hocon) throws SettingsException {
    if (hocon.length() > MAX_CHARACTERS) {
      throw new SettingsException(SOURCE, "the text is larger than 1 MB");
    }
    try {
      Config config = Includes.parse(SOURCE, hocon);
      if (!config.isResolved()) {
        throw new SettingsException(SOURCE, "only the settings file can use ${...}");
      }
      return config;
    } catch (ConfigException e) {
      throw SyntaxErrors.explain(e, SOURCE);
    } catch (StackOverflowError e) {
      throw new SettingsException(SOURCE, Node.TOO_DEEP);
    }
  }
}
