package outrigger.config;

import org.jspecify.annotations.Nullable;
import outrigger.config.read.Block;
import outrigger.config.read.Entry;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** Finds values that are each valid and cannot hold together. */
final class Contradictions {
  private Contradictions() {}

  /** Checks a destination's own values on top of its defaults, or a defaults block on its own. */
  static void check(Protocol protocol, Block inherited, Block own) throws SettingsException {
    for (Key<?> key : Keys.all()) {
      Entry entry = own.entry(key);
      if (entry != null && !key.appliesTo(protocol)) {
        throw entry.error(key + " does not apply to " + protocol + " calls");
      }
    }
    checkValues(inherited, own);
  }

  static void checkTop(Block top) throws SettingsException {
    Entry prometheus = top.entry(Keys.PROMETHEUS);
    if (prometheus != null && top.get(Keys.PROMETHEUS) && !top.has(Keys.PROMETHEUS_PORT)) {
      throw prometheus.error(Keys.PROMETHEUS + " needs a port, as in prometheus { port = 9464 }");
    }
  }

  static void checkValues(Block inherited, Block own) throws SettingsException {
    Block block = inherited.under(own);
    requireAtMost(own, Keys.ATTEMPT_TIMEOUT, block, Keys.DEADLINE);
    requireAtMost(own, Keys.BACKOFF_INITIAL, own, Keys.BACKOFF_MAX);
    requireAtMost(own, Keys.MIN_CALLS, own, Keys.WINDOW_CALLS);

    Entry windowCalls = writtenTogether(own, Keys.WINDOW_CALLS, own, Keys.BREAKER_WINDOW);
    if (windowCalls != null && own.get(Keys.WINDOW_CALLS) != 0) {
      throw windowCalls.error("a breaker takes window or window-calls, not both");
    }
    Entry slowCall = own.entry(Keys.SLOW_CALL);
    if (slowCall != null && own.get(Keys.SLOW_CALL) && block.get(Keys.SLOW_CALL_OVER) == 0) {
      throw slowCall.error(Keys.SLOW_CALL + " needs a duration, as in slow-call { over = 2s }");
    }
  }

  /** Values from different sources are clamped instead, so that no override is refused for them. */
  private static <T extends Number> void requireAtMost(
      Block block, Key<T> key, Block limitBlock, Key<T> limitKey) throws SettingsException {
    Entry entry = writtenTogether(block, key, limitBlock, limitKey);
    long limit = limitBlock.get(limitKey).longValue();
    if (entry != null && limit != 0 && block.get(key).longValue() > limit) {
      throw entry.error(block.line(key) + " cannot be more than " + limitBlock.line(limitKey));
    }
  }

  /** The first key's entry, if one source wrote both keys. */
  private static @Nullable Entry writtenTogether(
      Block block, Key<?> key, Block otherBlock, Key<?> otherKey) {
    Entry entry = block.entry(key);
    Entry other = otherBlock.entry(otherKey);
    return entry != null && other != null && entry.sharesSourceWith(other) ? entry : null;
  }
}
