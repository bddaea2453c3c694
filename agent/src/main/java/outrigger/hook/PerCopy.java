package outrigger.hook;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import outrigger.support.PerClass;

/**
 * What an adapter keeps for each copy of its library that can be protected. It hangs on a class of
 * that copy, and so goes when the application is undeployed.
 */
public final class PerCopy<T> {
  private final Library library;
  private final Weaving weaving;
  private final Function<Copy, T> maker;
  private final PerClass<Optional<T>> byClass = new PerClass<>(this::make);

  public PerCopy(Library library, Weaving weaving, Function<Copy, T> maker) {
    this.library = library;
    this.weaving = weaving;
    this.maker = maker;
  }

  /** Keeps an object of a class that is compiled against the library. */
  public static <T> PerCopy<T> linking(
      String className, Class<T> type, Library library, Weaving weaving) {
    return new PerCopy<>(library, weaving, copy -> weaving.link(className, type, copy));
  }

  /**
   * Takes the object whose woven method is running. Null means that the call is to be left alone.
   */
  public @Nullable T of(@Nullable Object hooked) {
    return byClass.get(requireNonNull(hooked).getClass()).orElse(null);
  }

  private Optional<T> make(Class<?> hooked) {
    Copy copy = copyOf(hooked);
    return copy != null && weaving.canProtect(library, copy)
        ? Optional.of(maker.apply(copy))
        : Optional.empty();
  }

  /** Parents come first, since the application may have extended the library's class. */
  private @Nullable Copy copyOf(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    Copy copy = parent == null ? null : copyOf(parent);
    String name = type.getName().replace('.', '/');
    for (int i = 0; copy == null && i < library.hooks().size(); i++) {
      copy = library.hooks().get(i).copyWith(name, type.getClassLoader());
    }
    return copy;
  }
}
