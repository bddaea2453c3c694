package outrigger.config;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import outrigger.config.read.Block;
import outrigger.config.read.Entry;
import outrigger.config.read.SettingsException;
import outrigger.config.schema.FaultKind;
import outrigger.config.schema.FileType;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** Finds values that are each valid and cannot hold together. */
final class Contradictions {
  private Contradictions() {}

  /** Checks a destination's own values on top of its defaults, or a defaults block on its own. */
  static void check(Protocol protocol, Block inherited, Block own) throws SettingsException {
    Key<?> misfit = null;
    for (Key<?> key : own.keys()) {
      if (!key.appliesTo(protocol) && (misfit == null || key.path().compareTo(misfit.path()) < 0)) {
        misfit = key;
      }
    }
    if (misfit != null) {
      throw requireNonNull(own.entry(misfit))
          .error(misfit + " does not apply to " + protocol + " calls");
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
    require(
        own,
        Keys.SLOW_CALL,
        block.get(Keys.SLOW_CALL_OVER) != 0,
        "a duration, as in slow-call { over = 2s }");
    require(
        own,
        Keys.FALLBACK.on,
        block.has(Keys.FALLBACK.responds),
        "an answer, as in fallback.response { body = \"[]\" }");
    require(
        own,
        Keys.FAULTS.of(FaultKind.DELAY).on,
        block.get(Keys.FAULTS.delayTime) != 0,
        "a time, as in delay { time = 2s }");
    require(
        own,
        Keys.FAULTS.of(FaultKind.DRIP).on,
        block.get(Keys.FAULTS.bytesPerSecond) != 0,
        "a speed, as in drip { bytes-per-second = 100 }");
    Entry file = writtenTogether(own, Keys.FALLBACK.bodyFile, own, Keys.FALLBACK.response.body);
    if (file != null && own.get(Keys.FALLBACK.bodyFile) != FileType.NONE) {
      throw file.error("a response takes body or body-file, not both");
    }
  }

  static void checkUnarmed(Block block) throws SettingsException {
    for (FaultKind kind : FaultKind.values()) {
      require(
          block,
          Keys.FAULTS.of(kind).on,
          false,
          "chaos { enabled = true } in the settings file or a property, or attach --chaos");
    }
  }

  /** Throws if that policy is switched on here and lacks something. */
  private static void require(Block own, Key<Boolean> policy, boolean has, String what)
      throws SettingsException {
    Entry entry = own.entry(policy);
    if (entry != null && own.get(policy) && own.isInForce(policy) && !has) {
      throw entry.error(policy + " needs " + what);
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
