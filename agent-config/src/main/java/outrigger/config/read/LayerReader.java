package outrigger.config.read;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import outrigger.config.schema.FileType;
import outrigger.config.schema.HeadersType;
import outrigger.config.schema.Key;
import outrigger.config.schema.Key.Scope;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;
import outrigger.config.schema.TextType;

/** Checks a HOCON tree against the declared keys. */
final class LayerReader {
  static final String DEFAULTS = "defaults";
  static final String DESTINATIONS = "destinations";

  /** Null for a live override, which may read no file. */
  private final @Nullable Sources sources;

  private LayerReader(@Nullable Sources sources) {
    this.sources = sources;
  }

  /** Reads what stands under {@code outrigger}. */
  static Layer read(Node root, Sources sources) throws SettingsException {
    return new LayerReader(sources).layer(root.where(), root.members());
  }

  /** The same, for the members of a live override. */
  static Layer readOverride(String where, List<Node> members) throws SettingsException {
    return new LayerReader(null).layer(where, members);
  }

  boolean isOverride() {
    return sources == null;
  }

  private Layer layer(String where, List<Node> members) throws SettingsException {
    Map<Key<?>, Entry> top = new HashMap<>();
    Map<Protocol, Block> defaults = new HashMap<>();
    Map<String, Block> destinations = new LinkedHashMap<>();
    for (Node member : members) {
      if (member.name.equals(DEFAULTS)) {
        for (Node kind : member.members()) {
          defaults.put(protocolOf(kind), block(kind, Scope.POLICY));
        }
      } else if (member.name.equals(DESTINATIONS)) {
        List<Node> all = member.members();
        if (all.size() > Layer.MAX_DESTINATIONS) {
          throw member.error(Layer.TOO_MANY);
        }
        for (Node destination : all) {
          destinations.put(destination.name, destination(destination));
        }
      } else {
        readKey(member, member.name, Scope.TOP, top);
      }
    }
    return new Layer(new Block(where, top), defaults, destinations);
  }

  private static Protocol protocolOf(Node kind) throws SettingsException {
    for (Protocol protocol : Protocol.values()) {
      if (protocol.blockName().equals(kind.name)) {
        return protocol;
      }
    }
    throw kind.error(UnknownKeys.underDefaults(kind.name));
  }

  private Block destination(Node destination) throws SettingsException {
    if (!destination.isBlock()) {
      throw destination.error(
          destination.name + " is not a destination: write NAME { match = \"...\" } here");
    }
    for (Node member : destination.members()) {
      if (Keys.find(member.name) == null && member.holds(Keys.MATCH.path())) {
        throw member.error("a destination's name needs double quotes if it has dots");
      }
    }
    return block(destination, Scope.DESTINATION);
  }

  private Block block(Node block, Scope place) throws SettingsException {
    Map<Key<?>, Entry> entries = new HashMap<>();
    for (Node member : block.members()) {
      readKey(member, member.name, place, entries);
    }
    return new Block(block.where(), entries);
  }

  private void readKey(Node node, String path, Scope place, Map<Key<?>, Entry> entries)
      throws SettingsException {
    Key<?> key = Keys.find(path);
    if (key != null && !isAllowed(key, place)) {
      throw node.error(UnknownKeys.misplaced(key));
    }
    if (key == null && !isGroup(path, place)) {
      throw node.error(UnknownKeys.unknown(path, place));
    }
    if (key != null && isOverride() && isOnlyForOwner(key)) {
      throw node.error("only the settings file or a property can set " + key);
    }
    if (key != null && !(key.isSwitch() && node.isBlock())) {
      entries.put(key, new Entry(parse(key, node), node.where(), this));
      return;
    }
    if (key != null) {
      entries.put(key, new Entry(true, node.where(), this));
    }
    for (Node member : node.members()) {
      readKey(member, path + "." + member.name, place, entries);
    }
  }

  private Object parse(Key<?> key, Node node) throws SettingsException {
    try {
      Object value = key.type().parse(wordsOf(key, node));
      return value instanceof FileType.Content && value != FileType.NONE ? contentOf(node) : value;
    } catch (IllegalArgumentException e) {
      throw node.error(key + ": " + e.getMessage());
    }
  }

  private static List<String> wordsOf(Key<?> key, Node node) throws SettingsException {
    if (!(key.type() instanceof HeadersType)) {
      return key.type() instanceof TextType ? Collections.singletonList(node.text()) : node.words();
    }
    List<String> words = new ArrayList<>();
    for (Node header : node.members()) {
      Collections.addAll(words, header.name, header.text());
    }
    return words;
  }

  private FileType.Content contentOf(Node node) throws SettingsException {
    File file = node.file();
    try {
      return new FileType.Content(file.getAbsolutePath(), requireNonNull(sources).bytes(file));
    } catch (SettingsException e) {
      throw node.error(node.name + ": " + e.getMessage());
    }
  }

  /** Whoever can send an override must not open a port, read a file or arm chaos by it. */
  private static boolean isOnlyForOwner(Key<?> key) {
    return key.equals(Keys.PROMETHEUS)
        || key.path().startsWith("chaos.")
        || key.type() instanceof FileType;
  }

  static boolean isAllowed(Key<?> key, Scope place) {
    return key.scope() == Scope.EVERYWHERE
        || key.scope() == place
        || (key.scope() == Scope.POLICY && place == Scope.DESTINATION);
  }

  /** Whether the path only holds other keys, as {@code retry.backoff} does. */
  private static boolean isGroup(String path, Scope place) {
    for (Key<?> key : Keys.all()) {
      if (key.path().startsWith(path + ".") && isAllowed(key, place)) {
        return true;
      }
    }
    return false;
  }
}
