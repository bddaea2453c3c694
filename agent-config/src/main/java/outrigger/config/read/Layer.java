package outrigger.config.read;

import com.typesafe.config.ConfigUtil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import outrigger.config.schema.Protocol;

/** What one source of settings says, checked key by key but not yet as a whole. */
public final class Layer {
  public static final Layer EMPTY =
      new Layer(Block.EMPTY, Collections.emptyMap(), Collections.emptyMap());

  static final int MAX_DESTINATIONS = 2000;
  static final String TOO_MANY = "there are over " + MAX_DESTINATIONS + " destinations";

  private final Block top;
  private final Map<Protocol, Block> defaults;
  private final Map<String, Block> destinations;

  Layer(Block top, Map<Protocol, Block> defaults, Map<String, Block> destinations) {
    this.top = top;
    this.defaults = defaults;
    this.destinations = destinations;
  }

  public Block top() {
    return top;
  }

  public Block defaults(Protocol protocol) {
    return defaults.getOrDefault(protocol, Block.EMPTY);
  }

  public Map<String, Block> destinations() {
    return Collections.unmodifiableMap(destinations);
  }

  public void checkSize() throws SettingsException {
    if (destinations.size() > MAX_DESTINATIONS) {
      throw top.error(TOO_MANY);
    }
  }

  /** This layer with the values of a later one laid over it. */
  public Layer under(Layer later) {
    if (this == EMPTY || later == EMPTY) {
      return this == EMPTY ? later : this;
    }
    return new Layer(
        top.under(later.top),
        merge(defaults, later.defaults),
        merge(destinations, later.destinations));
  }

  /** Each of its blocks as a layer of its own. */
  public List<Layer> parts() {
    List<Layer> parts = new ArrayList<>();
    parts.add(new Layer(top, EMPTY.defaults, EMPTY.destinations));
    defaults.forEach(
        (protocol, block) ->
            parts.add(
                new Layer(
                    Block.EMPTY, Collections.singletonMap(protocol, block), EMPTY.destinations)));
    destinations.forEach(
        (name, block) ->
            parts.add(
                new Layer(Block.EMPTY, EMPTY.defaults, Collections.singletonMap(name, block))));
    return parts;
  }

  /** What is written, one line of HOCON for each key, relative to {@code outrigger}. */
  public String render() {
    StringBuilder text = new StringBuilder();
    blocks()
        .forEach(
            (prefix, block) ->
                block
                    .lines(key -> true)
                    .forEach(line -> text.append(prefix).append(line).append('\n')));
    return text.toString();
  }

  /** The full paths of the keys that it writes. */
  public Set<String> keys() {
    Set<String> paths = new HashSet<>();
    blocks().forEach((prefix, block) -> block.keys().forEach(key -> paths.add(prefix + key)));
    return paths;
  }

  /** Each under what stands before its keys in HOCON, such as {@code defaults.http.}. */
  private Map<String, Block> blocks() {
    Map<String, Block> blocks = new LinkedHashMap<>();
    blocks.put("", top);
    for (Protocol protocol : Protocol.values()) {
      blocks.put("defaults." + protocol.blockName() + ".", defaults(protocol));
    }
    destinations.forEach(
        (name, block) -> blocks.put(ConfigUtil.joinPath("destinations", name) + ".", block));
    return blocks;
  }

  private static <K> Map<K, Block> merge(Map<K, Block> earlier, Map<K, Block> later) {
    Map<K, Block> merged = new LinkedHashMap<>(earlier);
    for (Map.Entry<K, Block> each : later.entrySet()) {
      merged.put(
          each.getKey(), earlier.getOrDefault(each.getKey(), Block.EMPTY).under(each.getValue()));
    }
    return merged;
  }
}
