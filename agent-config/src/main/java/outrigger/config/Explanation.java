package outrigger.config;

import java.util.ArrayList;
import java.util.List;
import outrigger.config.read.Block;
import outrigger.config.read.Entry;
import outrigger.config.read.Layer;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;

/** The values in force for one destination, and where each came from. */
public final class Explanation {
  private Explanation() {}

  /** One key that applies to the destination and is not inside a policy that is off. */
  public static final class Value {
    public final Key<?> key;
    public final Object value;
    public final String text;

    /** A place in a file or a property, or {@code built-in}. */
    public final String source;

    private <T> Value(Key<T> key, T value, String source) {
      this.key = key;
      this.value = value;
      this.source = source;
      text = key.type().render(value);
    }
  }

  public static List<Value> of(Settings settings, String name, Protocol protocol) {
    Layer layer = settings.layer();
    Block own = layer.destinations().getOrDefault(name, Block.EMPTY);
    Block block = layer.defaults(protocol).under(own);
    Policies policies = settings.policies(name, protocol);
    Block ofMode = settings.mode() == Mode.ENFORCE ? block : layer.top();
    List<Value> values = new ArrayList<>();
    values.add(new Value(Keys.MODE, policies.mode, sourceIn(ofMode, Keys.MODE)));
    for (Key<?> key : Keys.all()) {
      if (!key.equals(Keys.MODE) && block.shows(key, protocol)) {
        boolean inherited = block.has(key) && !own.has(key);
        String source =
            sourceIn(block, key) + (inherited ? " (defaults." + protocol.blockName() + ")" : "");
        values.add(fitted(written(block, key, source), policies));
      }
    }
    return values;
  }

  /** Some values give way to others. */
  private static Value fitted(Value written, Policies policies) {
    Value fitted = written;
    String source = written.source + ", fitted to ";
    if (written.key.equals(Keys.ATTEMPT_TIMEOUT)) {
      fitted = new Value(Keys.ATTEMPT_TIMEOUT, policies.attemptTimeout, source + Keys.DEADLINE);
    } else if (written.key.equals(Keys.BACKOFF_MAX) && policies.retry != null) {
      fitted =
          new Value(Keys.BACKOFF_MAX, policies.retry.maxBackoff, source + Keys.BACKOFF_INITIAL);
    } else if (written.key.equals(Keys.MIN_CALLS) && policies.breaker != null) {
      fitted = new Value(Keys.MIN_CALLS, policies.breaker.minCalls, source + Keys.WINDOW_CALLS);
    }
    return fitted.value.equals(written.value) ? written : fitted;
  }

  private static <T> Value written(Block block, Key<T> key, String source) {
    return new Value(key, block.get(key), source);
  }

  private static String sourceIn(Block block, Key<?> key) {
    Entry entry = block.entry(key);
    return entry == null ? "built-in" : entry.where();
  }
}
