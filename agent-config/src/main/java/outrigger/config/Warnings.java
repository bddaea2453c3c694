package outrigger.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import outrigger.config.read.Block;
import outrigger.config.read.Entry;
import outrigger.config.read.Layer;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** Finds settings that are valid and work against each other. */
public final class Warnings {
  private final List<String> found = new ArrayList<>();

  private Warnings() {}

  /** Each is {@code file:line: name: cause}. What comes of the defaults alone is said once. */
  public static List<String> of(Settings settings) {
    Warnings warnings = new Warnings();
    Layer layer = settings.layer();
    for (Protocol protocol : Protocol.values()) {
      warnings.check("defaults." + protocol.blockName(), Block.EMPTY, layer.defaults(protocol));
    }
    for (Map.Entry<String, Block> each : layer.destinations().entrySet()) {
      Protocol protocol = settings.protocolOf(each.getKey());
      if (protocol != null) {
        warnings.check(each.getKey(), layer.defaults(protocol), each.getValue());
      }
    }
    return warnings.found;
  }

  private void check(String name, Block inherited, Block own) {
    Block block = inherited.under(own);
    Subject subject = new Subject(name, block, own);
    long deadline = block.get(Keys.DEADLINE);
    long attempt = block.get(Keys.ATTEMPT_TIMEOUT);
    if (deadline != 0) {
      checkDeadline(subject, block, deadline);
    } else if (attempt == 0 && block.get(Keys.BREAKER)) {
      subject.warn(
          "a call that hangs never counts against the breaker", Keys.BREAKER, Keys.DEADLINE);
    }
    Key<Long> limit = attempt != 0 ? Keys.ATTEMPT_TIMEOUT : Keys.DEADLINE;
    // A body that comes after the attempt timeout has ended can still make a call slow.
    if (deadline != 0 && inForce(block, Keys.SLOW_CALL_OVER) >= block.get(limit)) {
      subject.warn("an attempt times out before it counts as slow", Keys.SLOW_CALL_OVER, limit);
    }
  }

  private static void checkDeadline(Subject subject, Block block, long deadline) {
    long attempt = block.get(Keys.ATTEMPT_TIMEOUT);
    if (block.get(Keys.RETRY) && (double) attempt * block.get(Keys.MAX_ATTEMPTS) > deadline) {
      subject.warn(
          "the attempts cannot all fit the deadline",
          Keys.MAX_ATTEMPTS,
          Keys.ATTEMPT_TIMEOUT,
          Keys.DEADLINE);
    }
    long window = inForce(block, Keys.BREAKER_WINDOW);
    if (window != 0 && block.get(Keys.WINDOW_CALLS) == 0 && deadline > window) {
      subject.warn(
          "the deadline is longer than the breaker's window, so timeouts may come too far apart"
              + " to reach its failure rate",
          Keys.DEADLINE,
          Keys.BREAKER_WINDOW);
    }
    if (inForce(block, Keys.MAX_WAIT) >= deadline) {
      subject.warn("the wait for a place can use up the deadline", Keys.MAX_WAIT, Keys.DEADLINE);
    }
    if (inForce(block, Keys.BACKOFF_INITIAL) >= deadline && block.get(Keys.MAX_ATTEMPTS) > 1) {
      subject.warn(
          "the wait before a retry can use up the deadline", Keys.BACKOFF_INITIAL, Keys.DEADLINE);
    }
  }

  private static long inForce(Block block, Key<Long> key) {
    return block.isInForce(key) ? block.get(key) : 0;
  }

  private final class Subject {
    private final String name;
    private final Block block;
    private final Block own;

    Subject(String name, Block block, Block own) {
      this.name = name;
      this.block = block;
      this.own = own;
    }

    void warn(String cause, Key<?>... keys) {
      Entry written = null;
      StringJoiner values = new StringJoiner(", ", " (", ")");
      for (Key<?> key : keys) {
        values.add(block.line(key));
        for (Key<?> part = key; part != null && written == null; part = part.policy()) {
          written = own.entry(part);
        }
      }
      if (written != null) {
        found.add(written.where() + ": " + name + ": " + cause + values);
      }
    }
  }
}
