package outrigger.support;

import org.jspecify.annotations.Nullable;

/** A way from one of a library's objects to another, such as {@code session.protocol.socket}. */
public final class FieldPath {
  private final NamedField[] steps;
  private final boolean[] optional;

  /**
   * A step may give the names that different versions use, as in {@code sqlQuery|sql}. One that
   * ends in a question mark is left out where there is no such field.
   */
  public FieldPath(String path) {
    String[] names = path.split("\\.", -1);
    steps = new NamedField[names.length];
    optional = new boolean[names.length];
    for (int i = 0; i < names.length; i++) {
      optional[i] = names[i].endsWith("?");
      steps[i] = new NamedField(names[i].replace("?", "").split("\\|", -1));
    }
  }

  /** Gives null where any field on the way is null. */
  public @Nullable Object read(Object start) throws IllegalAccessException {
    Object owner = lastOwner(start);
    return owner == null ? null : step(steps.length - 1, owner);
  }

  /** Reads a whole number without boxing it. Gives -1 where any field on the way is null. */
  public long readNumber(Object start) throws IllegalAccessException {
    Object owner = lastOwner(start);
    return owner == null ? -1 : steps[steps.length - 1].readNumber(owner);
  }

  public boolean isSet(Object start) throws IllegalAccessException {
    Object owner = lastOwner(start);
    return owner != null && steps[steps.length - 1].isSet(owner);
  }

  private @Nullable Object lastOwner(Object start) throws IllegalAccessException {
    Object owner = start;
    for (int i = 0; owner != null && i < steps.length - 1; i++) {
      owner = step(i, owner);
    }
    return owner;
  }

  private @Nullable Object step(int index, Object owner) throws IllegalAccessException {
    return optional[index] ? steps[index].readOrSelf(owner) : steps[index].read(owner);
  }
}
