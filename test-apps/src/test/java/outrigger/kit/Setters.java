package outrigger.kit;

import java.util.stream.Stream;

/**
 * Sets the properties of a bean whose class the tests cannot name, since it is of another version.
 */
public final class Setters {
  private Setters() {}

  /**
   * Takes names and values in turn. A name may give alternatives, as in {@code maxTotal|maxActive}.
   */
  @SuppressWarnings("unchecked")
  public static <T> T apply(Object bean, Object... properties) throws ReflectiveOperationException {
    for (int i = 0; i < properties.length; i += 2) {
      String name = "(?i)set(" + properties[i] + ")";
      Object value = properties[i + 1];
      Stream.of(bean.getClass().getMethods())
          .filter(method -> method.getName().matches(name) && method.getParameterCount() == 1)
          .filter(
              method ->
                  method.getParameterTypes()[0].isPrimitive()
                      ? !(value instanceof String)
                      : method.getParameterTypes()[0].isInstance(value))
          .findFirst()
          .orElseThrow(() -> new NoSuchMethodException(name))
          .invoke(bean, value);
    }
    return (T) bean;
  }
}
