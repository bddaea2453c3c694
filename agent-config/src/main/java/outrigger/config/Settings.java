package outrigger.config;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.ConfigUtil;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.config.match.JdbcUrl;
import outrigger.config.match.MatchPattern;
import outrigger.config.match.Route;
import outrigger.config.match.Routes;
import outrigger.config.read.Block;
import outrigger.config.read.Entry;
import outrigger.config.read.Layer;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;

/** All layers together, checked as a whole. Immutable. */
public final class Settings {
  private static final String OVERFLOW = "other";

  private final Layer layer;
  private final Mode mode;
  private final Routes routes = new Routes();
  private final Set<String> named = new LinkedHashSet<>();
  private final Map<String, Protocol> protocols = new LinkedHashMap<>();
  private final Map<String, Policies> written = new HashMap<>();
  private final Map<Protocol, Policies> discovered = new HashMap<>();
  private final Map<Protocol, Policies> overflow = new HashMap<>();

  private final List<FaultSettings> faults = new ArrayList<>();
  private final List<FaultSettings> faultsWritten;

  public Settings(Layer layer) throws SettingsException {
    this(layer, Collections.emptyList());
  }

  /** Takes the faults of the layers beneath the overrides. */
  Settings(Layer layer, List<FaultSettings> faultsBeneath) throws SettingsException {
    faultsWritten = new ArrayList<>(faultsBeneath);
    this.layer = layer;
    layer.checkSize();
    Contradictions.checkTop(layer.top());
    mode = layer.top().get(Keys.MODE);
    for (Protocol protocol : Protocol.values()) {
      Block defaults = layer.defaults(protocol);
      Contradictions.check(protocol, Block.EMPTY, defaults);
      discovered.put(protocol, policiesOf("", protocol, Block.EMPTY, true));
      overflow.put(protocol, policiesOf(overflowName(), protocol, own(overflowName()), false));
    }
    for (Map.Entry<String, Block> each : layer.destinations().entrySet()) {
      if (each.getKey().equals(overflowName())) {
        checkOverflow(each.getValue());
      } else {
        add(each.getKey(), each.getValue());
      }
    }
  }

  public Mode mode() {
    return mode;
  }

  public int maxDiscovered() {
    return layer.top().get(Keys.MAX_DISCOVERED);
  }

  /** 0 where no metrics are served. */
  public int prometheusPort() {
    return layer.top().get(Keys.PROMETHEUS) ? layer.top().get(Keys.PROMETHEUS_PORT) : 0;
  }

  public String prometheusHost() {
    return layer.top().get(Keys.PROMETHEUS_HOST);
  }

  public boolean isChaosEnabled() {
    return layer.top().get(Keys.CHAOS_ENABLED);
  }

  /** Negative where there is none. */
  public int chaosSeed() {
    return layer.top().get(Keys.CHAOS_SEED);
  }

  /** Every fault in force. One from the defaults may be listed many times. */
  public List<FaultSettings> faults() {
    return faults;
  }

  /** Also those that a mode or an override has put out of force, which does not set them anew. */
  public List<FaultSettings> faultsWritten() {
    return faultsWritten;
  }

  /** The lines of HOCON that say which calls a named destination takes. */
  public List<String> matchOf(String name) {
    return own(name).lines(key -> key.scope() == Key.Scope.DESTINATION);
  }

  public List<MatchPattern> patternsOf(String name) {
    return own(name).get(Keys.MATCH);
  }

  Layer layer() {
    return layer;
  }

  public Routes routes() {
    return routes;
  }

  /** The destinations that have a {@code match}. */
  public Set<String> named() {
    return Collections.unmodifiableSet(named);
  }

  /** The kind of a destination that has a block of its own, or null. */
  public @Nullable Protocol protocolOf(String name) {
    return protocols.get(name);
  }

  /** What the calls beyond {@code max-discovered} are counted as. It yields to a user's name. */
  public String overflowName() {
    return own(OVERFLOW).has(Keys.MATCH) ? "(" + OVERFLOW + ")" : OVERFLOW;
  }

  public Policies policies(String name, Protocol protocol) {
    Policies policies = name.equals(overflowName()) ? overflow.get(protocol) : written.get(name);
    return requireNonNull(policies != null ? policies : discovered.get(protocol));
  }

  /** Every value in force, defaults included, as HOCON relative to {@code outrigger}. */
  public String render() {
    StringBuilder text = new StringBuilder();
    for (Key<?> key : Keys.all()) {
      boolean atTop = key.scope() == Key.Scope.TOP || key.scope() == Key.Scope.EVERYWHERE;
      // Left out while they are off, so that the text can be sent back as an override.
      boolean unused =
          key.equals(Keys.PROMETHEUS)
              ? prometheusPort() == 0
              : key.path().startsWith("chaos.") && !isChaosEnabled();
      if (atTop && !unused && layer.top().isInForce(key)) {
        text.append(layer.top().line(key)).append('\n');
      }
    }
    for (Protocol protocol : Protocol.values()) {
      render("defaults." + protocol.blockName(), protocol, Block.EMPTY, text);
    }
    for (Map.Entry<String, Protocol> each : protocols.entrySet()) {
      String name = each.getKey();
      render(ConfigUtil.joinPath("destinations", name), each.getValue(), own(name), text);
    }
    return text.toString();
  }

  private void render(String path, Protocol protocol, Block own, StringBuilder text) {
    Block block = layer.defaults(protocol).under(own);
    text.append(path).append(" {\n");
    render(Keys.outermost(), block, protocol, text);
    text.append("}\n");
  }

  /** Most keys are inside policies that are off, and are never looked at. */
  private static void render(
      List<Key<?>> keys, Block block, Protocol protocol, StringBuilder text) {
    for (Key<?> key : keys) {
      if (block.shows(key, protocol)) {
        text.append("  ").append(block.line(key)).append('\n');
        if (key.isSwitch() && block.get(key).equals(true)) {
          render(key.inner(), block, protocol, text);
        }
      }
    }
  }

  private Policies policiesOf(String name, Protocol protocol, Block own, boolean isolates)
      throws SettingsException {
    Block defaults = layer.defaults(protocol);
    if (!isChaosEnabled() && (own.has(Keys.FAULTS.on) || defaults.has(Keys.FAULTS.on))) {
      Contradictions.checkUnarmed(defaults.under(own));
    }
    Policies policies = new Policies(mode, name, protocol, defaults, own, isolates);
    faults.addAll(policies.faults);
    faultsWritten.addAll(policies.faultsWritten);
    return policies;
  }

  private Block own(String name) {
    return layer.destinations().getOrDefault(name, Block.EMPTY);
  }

  private void add(String name, Block own) throws SettingsException {
    Entry match = own.entry(Keys.MATCH);
    Protocol protocol = match != null ? addRoutes(name, own, match) : discoveredProtocol(name, own);
    Contradictions.check(protocol, layer.defaults(protocol), own);
    protocols.put(name, protocol);
    written.put(name, policiesOf(name, protocol, own, true));
  }

  private Protocol addRoutes(String name, Block own, Entry match) throws SettingsException {
    List<MatchPattern> patterns = own.get(Keys.MATCH);
    if (patterns.isEmpty()) {
      throw match.error("match needs at least one pattern");
    }
    Entry methods = own.entry(Keys.METHODS);
    if (methods != null && own.get(Keys.METHODS).isEmpty()) {
      throw methods.error("methods needs at least one method; leave it out to match them all");
    }
    for (MatchPattern pattern : patterns) {
      if (pattern.isJdbc() != patterns.get(0).isJdbc()) {
        throw match.error("one destination cannot match both HTTP and JDBC calls");
      }
      Route tie = routes.add(new Route(name, pattern, own.get(Keys.METHODS), own.get(Keys.SQL)));
      if (tie != null) {
        throw match.error(name + " and " + tie.destination() + " both match " + pattern);
      }
    }
    named.add(name);
    return patterns.get(0).isJdbc() ? Protocol.JDBC : Protocol.HTTP;
  }

  /** A block without {@code match} steers the discovered destination of that name. */
  private static Protocol discoveredProtocol(String name, Block own) throws SettingsException {
    if (JdbcUrl.isOne(name) && new JdbcUrl(name).name().equals(name) && !own.has(Keys.SQL)) {
      return Protocol.JDBC;
    }
    if (Address.isOrigin(name) && !own.has(Keys.METHODS)) {
      return Protocol.HTTP;
    }
    throw own.error("destination " + name + " needs a match, as in match = \"pay.example.com\"");
  }

  private void checkOverflow(Block own) throws SettingsException {
    if (own.get(Keys.BREAKER) || own.get(Keys.BULKHEAD)) {
      throw own.error(
          overflowName()
              + " holds the calls beyond max-discovered, which share no breaker or"
              + " bulkhead; a destination of your own needs a match");
    }
    for (Protocol protocol : Protocol.values()) {
      Contradictions.checkValues(layer.defaults(protocol), own);
    }
  }
}
