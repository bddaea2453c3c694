package outrigger.channel;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import outrigger.support.Json;

/** A call of an interface's method as JSON, and its result. Both ends of the channel use it. */
final class Messages {
  private static final String ERROR = "error";
  private static final String RESULT = "result";

  private Messages() {}

  static JsonObject request(Class<?> type, String name, Method method, Object[] arguments) {
    JsonObject request = new JsonObject();
    request.addProperty("type", type.getSimpleName());
    request.addProperty("name", name);
    request.addProperty("method", method.getName());
    request.add("arguments", Json.of(arguments));
    return request;
  }

  static JsonObject answer(JsonObject request, Attendant.Directory directory) {
    JsonObject reply = new JsonObject();
    try {
      String type = request.get("type").getAsString();
      Object target = directory.find(type, request.get("name").getAsString());
      Method method = methodOf(target, type, request.get("method").getAsString());
      Object[] arguments = new Object[method.getParameterCount()];
      JsonArray given = request.getAsJsonArray("arguments");
      Arrays.setAll(arguments, i -> Json.to(method.getParameterTypes()[i], given.get(i)));
      reply.add(RESULT, Json.of(method.invoke(target, arguments)));
    } catch (ReflectiveOperationException | RuntimeException e) {
      Throwable cause = e instanceof InvocationTargetException ? requireNonNull(e.getCause()) : e;
      boolean isRefusal = cause instanceof IllegalArgumentException;
      reply.addProperty(ERROR, isRefusal ? cause.getMessage() : "the agent failed: " + cause);
    }
    return reply;
  }

  static @Nullable Object result(JsonObject reply, Method method) {
    if (reply.has(ERROR)) {
      throw new IllegalArgumentException(reply.get(ERROR).getAsString());
    }
    Class<?> type = method.getReturnType();
    return type == void.class ? null : Json.to(type, reply.get(RESULT));
  }

  private static Method methodOf(Object target, String type, String name) {
    return Stream.of(target.getClass().getInterfaces())
        .filter(each -> each.getSimpleName().equals(type))
        .flatMap(each -> Stream.of(each.getMethods()))
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException("that version of the agent has no " + name));
  }
}
