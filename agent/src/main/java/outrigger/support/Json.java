package outrigger.support;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import org.jspecify.annotations.Nullable;

/** The plain types of the MBeans as JSON. */
public final class Json {
  private Json() {}

  public static JsonElement of(@Nullable Object value) {
    if (value instanceof Object[]) {
      JsonArray array = new JsonArray();
      for (Object each : (Object[]) value) {
        array.add(of(each));
      }
      return array;
    }
    if (value instanceof Number) {
      return new JsonPrimitive((Number) value);
    }
    if (value instanceof Boolean) {
      return new JsonPrimitive((Boolean) value);
    }
    return value == null ? JsonNull.INSTANCE : new JsonPrimitive(value.toString());
  }

  public static Object to(Class<?> type, JsonElement value) {
    if (type == String[].class) {
      return value.getAsJsonArray().asList().stream()
          .map(JsonElement::getAsString)
          .toArray(String[]::new);
    }
    if (type == long.class) {
      return value.getAsLong();
    }
    if (type == int.class) {
      return value.getAsInt();
    }
    return type == double.class ? (Object) value.getAsDouble() : value.getAsString();
  }
}
