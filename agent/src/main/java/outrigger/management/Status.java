package outrigger.management;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;
import outrigger.engine.Destination;

/** Every attribute of every MBean, as one JSON text. */
final class Status {
  private Status() {}

  static String of(Control control) {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.setIndent("  ");
      json.beginObject().name("agent");
      write(new AgentBean(control), gettersOf(AgentMXBean.class), json);
      json.name("destinations").beginObject();
      Map<String, Method> getters = gettersOf(DestinationMXBean.class);
      for (Destination destination : control.destinations.all()) {
        write(new DestinationBean(destination, control), getters, json.name(destination.name()));
      }
      json.endObject().endObject();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return text.toString();
  }

  private static Map<String, Method> gettersOf(Class<?> type) {
    Map<String, Method> getters = new TreeMap<>();
    for (Method method : type.getMethods()) {
      if (method.getName().startsWith("get")) {
        getters.put(method.getName().substring("get".length()), method);
      }
    }
    return getters;
  }

  private static void write(Object bean, Map<String, Method> getters, JsonWriter json)
      throws IOException, ReflectiveOperationException {
    json.beginObject();
    for (Map.Entry<String, Method> getter : getters.entrySet()) {
      Object value = getter.getValue().invoke(bean);
      json.name(getter.getKey());
      if (value instanceof String) {
        json.value((String) value);
      } else if (value instanceof Number) {
        json.value((Number) value);
      } else {
        json.beginArray();
        for (String each : (String[]) value) {
          json.value(each);
        }
        json.endArray();
      }
    }
    json.endObject();
  }
}
