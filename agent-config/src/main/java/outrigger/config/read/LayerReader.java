package outrigger.config.read;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import outrigger.config.schema.Key;
import outrigger.config.schema.Key.Scope;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** Checks a HOCON tree against the declared keys. */
final class LayerReader {
  static final String DEFAULTS = "defaults";
  static final String DESTINATIONS = "destinations";

  private LayerReader() {}

  /** Reads what stands under {@code outrigger}. */
  static Layer read(Node root) throws SettingsException {
    return new LayerReader().layer(root);
  }

  private Layer layer(Node root) throws SettingsException {
    Map<Key<?>, Entry> top = new HashMap<>();
    Map<Protocol, Block> defaults = new HashMap<>();
    Map<String, Block> destinations = new LinkedHashMap<>();
    for (Node member : root.members()) {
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
    return new Layer(new Block(root.where(), top), defaults, destinations);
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
    if (key == null && (place == Scope.TOP || !isGroup(path))) {
      throw node.error(UnknownKeys.unknown(path, place));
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

  private static Object parse(Key<?> key, Node node) throws SettingsException {
    try {
      return key.type().parse(node.words());
    } catch (IllegalArgumentException e) {
      throw node.error(key + ": " + e.getMessage());
    }
  }

  static boolean isAllowed(Key<?> key, Scope place) {
    return key.scope() == Scope.EVERYWHERE
        || key.scope() == place
        || (key.scope() == Scope.POLICY && place == Scope.DESTINATION);
  }

  /** Whether the path only holds other keys, as {@code retry.backoff} does. */
  private static boolean isGroup(String path) {
    for (Key<?> key : Keys.all()) {
      if (key.path().startsWith(path + ".")) {
        return true;
      }
    }
    return false;
  }
}
