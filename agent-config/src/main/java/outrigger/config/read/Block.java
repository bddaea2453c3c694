package outrigger.config.read;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import outrigger.config.schema.FileType;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.config.schema.Protocol;

/** The values that are written in one place: at the top, in a defaults block or a destination. */
public final class Block {
  public static final Block EMPTY = new Block("settings", Collections.emptyMap());

  private final String where;
  private final Map<Key<?>, Entry> entries;

  Block(String where, Map<Key<?>, Entry> entries) {
    this.where = where;
    this.entries = entries;
  }

  public @Nullable Entry entry(Key<?> key) {
    return entries.get(key);
  }

  public boolean has(Key<?> key) {
    return entries.containsKey(key);
  }

  public Set<Key<?>> keys() {
    return Collections.unmodifiableSet(entries.keySet());
  }

  public boolean isEmpty() {
    return entries.isEmpty();
  }

  /** The written value, or else the key's default. */
  @SuppressWarnings("unchecked") // an entry's value was made by the type of its key
  public <T> T get(Key<T> key) {
    Entry entry = entries.get(key);
    return entry == null ? key.defaultValue() : (T) entry.value();
  }

  /** This block with the values of a later one laid over it. */
  public Block under(Block later) {
    if (isEmpty() || later.isEmpty()) {
      return isEmpty() ? later : this;
    }
    Map<Key<?>, Entry> merged = new HashMap<>(entries);
    if (later.has(Keys.BREAKER_WINDOW)) {
      merged.remove(Keys.WINDOW_CALLS); // the later kind of window replaces the earlier
    }
    if (later.has(Keys.FALLBACK.response.body)) {
      merged.remove(Keys.FALLBACK.bodyFile);
    }
    merged.putAll(later.entries);
    return new Block(later.where, merged);
  }

  public SettingsException error(String cause) {
    return new SettingsException(where, cause);
  }

  /** Whether the key is not inside a policy that is off. */
  public boolean isInForce(Key<?> key) {
    Key<?> policy = key.policy();
    return policy == null || (get(policy).equals(true) && isInForce(policy));
  }

  /** Whether the key belongs in a list of what is in force for a destination of that kind. */
  public boolean shows(Key<?> key, Protocol protocol) {
    boolean applies = key.scope() == Key.Scope.POLICY ? key.appliesTo(protocol) : has(key);
    boolean replaced = key.equals(Keys.BREAKER_WINDOW) && get(Keys.WINDOW_CALLS) != 0;
    replaced |=
        key.equals(Keys.FALLBACK.response.body) && get(Keys.FALLBACK.bodyFile) != FileType.NONE;
    return applies && !replaced && isInForce(key);
  }

  /** A line of HOCON for each of those keys that is written here and in force. */
  public List<String> lines(Predicate<Key<?>> wanted) {
    return Keys.all().stream()
        .filter(key -> has(key) && isInForce(key) && wanted.test(key))
        .map(key -> line(key))
        .collect(Collectors.toList());
  }

  /** The key and its value as a line of HOCON. */
  public <T> String line(Key<T> key) {
    return key.path() + " = " + key.type().render(get(key));
  }
}
