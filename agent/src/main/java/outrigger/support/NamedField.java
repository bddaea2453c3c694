package outrigger.support;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field of classes that the agent cannot compile against, looked up once for each class. */
public final class NamedField extends ClassValue<@Nullable Field> {
  /** After so many reads by reflection, the class that is being read gets a {@link Shortcut}. */
  private static final int HOT = 20_000;

  private final List<String> names;

  // Threads may race for these: a lost count does no harm, and a shortcut is immutable.
  private int slowReads;
  private Shortcut first = Shortcut.NONE;
  private Shortcut second = Shortcut.NONE;

  /** Takes the names that it has in different versions. The first that exists counts. */
  public NamedField(String... names) {
    this.names = Arrays.asList(names);
  }

  public boolean existsIn(Object owner) {
    Kind kind = shortcutFor(owner).kind;
    return kind == Kind.UNKNOWN ? lookUp(owner) != null : kind != Kind.ABSENT;
  }

  public @Nullable Object read(Object owner) throws IllegalAccessException {
    Shortcut known = shortcutFor(owner);
    return known.kind == Kind.REFERENCE
        ? Offsets.reference(owner, known.offset)
        : slowly(owner).get(owner);
  }

  /** Gives the owner itself where it has no such field. */
  @Nullable Object readOrSelf(Object owner) throws IllegalAccessException {
    Shortcut known = shortcutFor(owner);
    if (known.kind == Kind.REFERENCE) {
      return Offsets.reference(owner, known.offset);
    }
    Field field = known.kind == Kind.ABSENT ? null : lookUp(owner);
    return field == null ? owner : field.get(owner);
  }

  /** Reads a field that is never null. */
  public Object require(Object owner) throws IllegalAccessException {
    return requireNonNull(read(owner), "a field of the library");
  }

  /** Reads a boolean field. */
  public boolean isSet(Object owner) throws IllegalAccessException {
    Shortcut known = shortcutFor(owner);
    return known.kind == Kind.BOOLEAN
        ? Offsets.bool(owner, known.offset)
        : slowly(owner).getBoolean(owner);
  }

  public long readNumber(Object owner) throws IllegalAccessException {
    Shortcut known = shortcutFor(owner);
    return known.kind == Kind.INT
        ? Offsets.integer(owner, known.offset)
        : slowly(owner).getLong(owner);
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

  private Shortcut shortcutFor(Object owner) {
    Shortcut known = first;
    if (known.get() == owner.getClass()) {
      return known;
    }
    known = second;
    return known.get() == owner.getClass() ? known : Shortcut.NONE;
  }

  private Field slowly(Object owner) {
    Field field = lookUp(owner);
    return field != null ? field : in(owner.getClass());
  }

  private @Nullable Field lookUp(Object owner) {
    Field field = get(owner.getClass());
    if (++slowReads > HOT) {
      slowReads = 0;
      addShortcut(owner.getClass(), field);
    }
    return field;
  }

  private void addShortcut(Class<?> type, @Nullable Field field) {
    try {
      Kind kind = Kind.of(field);
      Shortcut made =
          new Shortcut(type, kind, field == null || kind == Kind.OTHER ? 0 : Offsets.of(field));
      second = first;
      first = made;
    } catch (LinkageError noOffsets) {
      slowReads = Integer.MIN_VALUE; // reflection goes on working
    }
  }

  private enum Kind {
    UNKNOWN,
    ABSENT,
    REFERENCE,
    BOOLEAN,
    INT,
    OTHER;

    static Kind of(@Nullable Field field) {
      if (field == null || Modifier.isStatic(field.getModifiers())) {
        return field == null ? ABSENT : OTHER;
      }
      Class<?> type = field.getType();
      if (type == boolean.class || type == int.class) {
        return type == boolean.class ? BOOLEAN : INT;
      }
      return type.isPrimitive() ? OTHER : REFERENCE;
    }
  }

  /** Where objects of exactly one class have the field. It does not keep that class loaded. */
  private static final class Shortcut extends WeakReference<@Nullable Class<?>> {
    static final Shortcut NONE = new Shortcut(null, Kind.UNKNOWN, 0);

    final Kind kind;
    final long offset;

    Shortcut(@Nullable Class<?> type, Kind kind, long offset) {
      super(type);
      this.kind = kind;
      this.offset = offset;
    }
  }
}
