package outrigger.support;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A field of classes that the agent cannot compile against, looked up once for each class. */
public final class NamedField extends ClassValue<Field> {
  private final String name;

  public NamedField(String name) {
    this.name = name;
  }

  public @Nullable Object read(Object owner) throws IllegalAccessException {
    return get(owner.getClass()).get(owner);
  }

  /** Reads a field that is never null. */
  public Object require(Object owner) throws IllegalAccessException {
    return requireNonNull(read(owner), name);
  }

  /** Reads a boolean field. */
  public boolean isSet(Object owner) throws IllegalAccessException {
    return get(owner.getClass()).getBoolean(owner);
  }

  public void write(Object owner, @Nullable Object value) throws IllegalAccessException {
    get(owner.getClass()).set(owner, value);
  }

  @Override
  protected Field computeValue(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    throw new NoSuchFieldError(type.getName() + "." + name);
  }
}
