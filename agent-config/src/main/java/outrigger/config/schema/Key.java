package outrigger.config.schema;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One setting: its place in the file, its type, its default and what it means. */
public final class Key<T> {
  /** Where a key may be written. */
  public enum Scope {
    /** Directly under {@code outrigger}. */
    TOP,
    /** At the top, in {@code defaults} and in a destination. */
    EVERYWHERE,
    /** In a named destination. */
    DESTINATION,
    /** In {@code defaults} and in a destination. */
    POLICY
  }

  private final String path;
  private final @Nullable Key<?> policy;
  private final Scope scope;
  private final @Nullable Protocol onlyFor;
  private final ValueType<T> type;
  private final T defaultValue;
  private final String description;
  private final List<Key<?>> inner = new ArrayList<>(0);

  Key(
      String path,
      @Nullable Key<?> policy,
      Scope scope,
      @Nullable Protocol onlyFor,
      ValueType<T> type,
      T defaultValue,
      String description) {
    this.path = path;
    this.policy = policy;
    this.scope = scope;
    this.onlyFor = onlyFor;
    this.type = type;
    this.defaultValue = defaultValue;
    this.description = description;
  }

  public String path() {
    return path;
  }

  public Scope scope() {
    return scope;
  }

  public ValueType<T> type() {
    return type;
  }

  public T defaultValue() {
    return defaultValue;
  }

  public String description() {
    return description;
  }

  public boolean appliesTo(Protocol protocol) {
    return onlyFor == null || onlyFor == protocol;
  }

  /** Whether this is a policy's own key, which holds the policy's other keys as a block. */
  public boolean isSwitch() {
    return type instanceof SwitchType;
  }

  /** The nearest key around it that switches it on and off. */
  public @Nullable Key<?> policy() {
    return policy;
  }

  /** The keys that it switches on and off, but for those that another within it does. */
  public List<Key<?>> inner() {
    return inner;
  }

  @Override
  public String toString() {
    return path;
  }
}
