package outrigger.support;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A method of classes that the agent cannot compile against, looked up once for each class. */
public final class NamedMethod extends ClassValue<Method> {
  private static final Object[] NO_ARGUMENTS = {};

  private final String name;
  private final Class<?>[] parameters;

  public NamedMethod(String name, Class<?>... parameters) {
    this.name = name;
    this.parameters = parameters;
  }

  public @Nullable Object call(Object owner) throws ReflectiveOperationException {
    return get(owner.getClass()).invoke(owner, NO_ARGUMENTS);
  }

  public @Nullable Object call(Object owner, @Nullable Object... arguments)
      throws ReflectiveOperationException {
    return get(owner.getClass()).invoke(owner, arguments);
  }

  /** Throws what the method throws, as a direct call would. */
  @SuppressWarnings("UnusedException")
  public @Nullable Object callAsIs(Object owner, @Nullable Object... arguments) throws Exception {
    try {
      return get(owner.getClass()).invoke(owner, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw (Exception) requireNonNull(e.getCause());
    }
  }

  /** Calls a method that never returns null. */
  public Object require(Object owner) throws ReflectiveOperationException {
    return requireNonNull(call(owner), name);
  }

  @Override
  protected Method computeValue(Class<?> type) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals(name)
            && Arrays.equals(method.getParameterTypes(), parameters)) {
          return Modules.accessible(method);
        }
      }
    }
    throw new NoSuchMethodError(type.getName() + "." + name);
  }
}
