package outrigger.config.read;

import com.typesafe.config.ConfigUtil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import outrigger.config.schema.Keys;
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
    return render(true);
  }

  /** Equal for two layers that write the same keys. */
  public String keys() {
    return render(false);
  }

  private String render(boolean values) {
    StringBuilder text = new StringBuilder();
    render("", top, values, text);
    for (Protocol protocol : Protocol.values()) {
      render("defaults." + protocol.blockName() + ".", defaults(protocol), values, text);
    }
    for (Map.Entry<String, Block> each : destinations.entrySet()) {
      render(
          ConfigUtil.joinPath("destinations", each.getKey()) + ".", each.getValue(), values, text);
    }
    return text.toString();
  }

  private static void render(String prefix, Block block, boolean values, StringBuilder text) {
    if (values) {
      block.lines(key -> true).forEach(line -> text.append(prefix).append(line).append('\n'));
    } else {
      Keys.all().stream()
          .filter(block::has)
          .forEach(key -> text.append(prefix).append(key).append('\n'));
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
