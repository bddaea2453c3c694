package outrigger.support;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field of classes that the agent cannot compile against, looked up once for each class. */
public final class NamedField extends ClassValue<@Nullable Field> {
  private final List<String> names;

  /** Takes the names that it has in different versions. The first that exists counts. */
  public NamedField(String... names) {
    this.names = Arrays.asList(names);
  }

  public boolean existsIn(Object owner) {
    return get(owner.getClass()) != null;
  }

  public @Nullable Object read(Object owner) throws IllegalAccessException {
    return in(owner.getClass()).get(owner);
  }

  /** Reads a field that is never null. */
  public Object require(Object owner) throws IllegalAccessException {
    return requireNonNull(read(owner), names.get(0));
  }

  /** Reads a boolean field. */
  public boolean isSet(Object owner) throws IllegalAccessException {
    return in(owner.getClass()).getBoolean(owner);
  }

  public long readNumber(Object owner) throws IllegalAccessException {
    return in(owner.getClass()).getLong(owner);
  }

  public void write(Object owner, @Nullable Object value) throws IllegalAccessException {
    in(owner.getClass()).set(owner, value);
  }

  public Field in(Class<?> type) {
    Field field = get(type);
    if (field == null) {
      throw new NoSuchFieldError(type.getName() + "." + names.get(0));
    }
    return field;
  }

  @Override
  protected @Nullable Field computeValue(Class<?> type) {
    for (String name : names) {
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if (field.getName().equals(name)) {
            return Modules.accessible(field);
          }
        }
      }
    }
    return null;
  }
}
