package outrigger.config.read;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A value of a HOCON tree that knows where it was written, even if it came from a substitution. */
public final class Node implements Comparable<Node> {
  private static final int MAX_DEPTH = 50;
  static final String TOO_DEEP = "the settings are nested over " + MAX_DEPTH + " levels deep";

  public final String name;
  private final ConfigValue value;
  private final ConfigValue asWritten;

  Node(String name, ConfigValue value, ConfigValue asWritten) {
    this.name = name;
    this.value = value;
    this.asWritten = asWritten;
  }

  /** {@code file:line}, or the source's name where it has no lines. */
  static String where(ConfigOrigin origin) {
    String source = origin.withLineNumber(-1).description();
    boolean hasLines = origin.lineNumber() > 0 && !source.startsWith(SystemProperties.FLAG);
    return hasLines ? source + ":" + origin.lineNumber() : source;
  }

  public String where() {
    return where(asWritten.origin());
  }

  public SettingsException error(String cause) {
    return new SettingsException(where(), cause);
  }

  public boolean isBlock() {
    return value instanceof ConfigObject;
  }

  /** The members of a block in the order of their lines, so that the first mistake is reported. */
  public List<Node> members() throws SettingsException {
    if (!isBlock()) {
      throw error(name + " must be a block in braces");
    }
    List<Node> members = new ArrayList<>();
    for (Map.Entry<String, ConfigValue> each : ((ConfigObject) value).entrySet()) {
      members.add(new Node(each.getKey(), each.getValue(), written(each)));
    }
    Collections.sort(members);
    return members;
  }

  void checkNesting() throws SettingsException {
    checkNesting(value, 0);
  }

  private static void checkNesting(ConfigValue value, int depth) throws SettingsException {
    if (value instanceof ConfigObject || value instanceof ConfigList) {
      if (depth > MAX_DEPTH) {
        throw new SettingsException(where(value.origin()), TOO_DEEP);
      }
      for (ConfigValue inner :
          value instanceof ConfigList ? (ConfigList) value : ((ConfigObject) value).values()) {
        checkNesting(inner, depth + 1);
      }
    }
  }

  /** Whether it is a block with that key in it, at any depth. */
  boolean holds(String key) throws SettingsException {
    for (Node member : isBlock() ? members() : Collections.<Node>emptyList()) {
      if (member.name.equals(key) || member.holds(key)) {
        return true;
      }
    }
    return false;
  }

  /** The elements of a list. */
  public List<Node> elements() throws SettingsException {
    if (!(value instanceof ConfigList)) {
      throw error(name + " must be a list in square brackets");
    }
    List<Node> elements = new ArrayList<>();
    for (ConfigValue each : (ConfigList) value) {
      elements.add(new Node(name, each, each));
    }
    return elements;
  }

  /** The text of a plain value. */
  public String text() throws SettingsException {
    if (value instanceof ConfigObject || value instanceof ConfigList) {
      throw error(name + " takes one value; a text with brackets or braces needs double quotes");
    }
    return words().get(0);
  }

  /** The file that it names, beside the one in which it is written. */
  public File file() throws SettingsException {
    String source = asWritten.origin().withLineNumber(-1).description();
    File named = new File(text());
    return named.isAbsolute() || source.startsWith(SystemProperties.FLAG)
        ? named
        : new File(new File(source).getParentFile(), text());
  }

  /** The text of a plain value, or of each element of a list. */
  List<String> words() {
    List<ConfigValue> values =
        value instanceof ConfigList ? (ConfigList) value : Collections.singletonList(value);
    List<String> words = new ArrayList<>();
    for (ConfigValue each : values) {
      if (each instanceof ConfigObject || each instanceof ConfigList) {
        throw new IllegalArgumentException("takes a value, not a block");
      }
      Object plain = each.unwrapped();
      // A number is taken as it was spelled.
      words.add(
          plain instanceof Number ? each.atKey("text").getString("text") : String.valueOf(plain));
    }
    return words;
  }

  @Override
  public int compareTo(Node other) {
    int order =
        Integer.compare(asWritten.origin().lineNumber(), other.asWritten.origin().lineNumber());
    return order != 0 ? order : name.compareTo(other.name);
  }

  private ConfigValue written(Map.Entry<String, ConfigValue> member) {
    try {
      ConfigValue written =
          asWritten instanceof ConfigObject
              ? ((ConfigObject) asWritten).get(member.getKey())
              : null;
      return written != null ? written : member.getValue();
    } catch (ConfigException.NotResolved e) {
      return member.getValue(); // a block merged from substitutions has no members until resolved
    }
  }
}
