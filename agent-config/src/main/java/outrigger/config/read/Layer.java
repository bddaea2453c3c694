package outrigger.config.read;

import com.typesafe.config.ConfigUtil;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** What one source of settings says, checked key by key but not yet as a whole. */
public final class Layer {
  public static final Layer EMPTY =
      new Layer(Block.EMPTY, Collections.emptyMap(), Collections.emptyMap());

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

  /** This layer with the values of a later one laid over it. */
  public Layer under(Layer later) {
    return new Layer(
        top.under(later.top),
        merge(defaults, later.defaults),
        merge(destinations, later.destinations));
  }

  /** What is written, one line of HOCON for each key, relative to {@code outrigger}. */
  public String render() {
    StringBuilder text = new StringBuilder();
    render("", top, text);
    for (Protocol protocol : Protocol.values()) {
      render("defaults." + protocol.blockName() + ".", defaults(protocol), text);
    }
    for (Map.Entry<String, Block> each : destinations.entrySet()) {
      render(ConfigUtil.joinPath("destinations", each.getKey()) + ".", each.getValue(), text);
    }
    return text.toString();
  }

  private static void render(String prefix, Block block, StringBuilder text) {
    for (Key<?> key : Keys.all()) {
      if (block.has(key) && block.isInForce(key)) {
        text.append(prefix).append(block.line(key)).append('\n');
      }
    }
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
