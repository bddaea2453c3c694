package outrigger.http.urlconnection;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.support.Modules;

/**
 * A connection's state before an attempt, to which it is put back for the next. It takes every
 * field, whatever its name, because they differ between JDKs and a redirect changes many of them.
 */
final class Snapshot {
  private static final ClassValue<Field[]> FIELDS =
      new ClassValue<Field[]>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          return changeableFields(type);
        }
      };

  private final @Nullable Object[] values;
  private final String @Nullable [] headerNames;
  private final String @Nullable [] headerValues;
  private final Object headerCount;

  Snapshot(HttpURLConnection connection) throws IllegalAccessException {
    Field[] fields = FIELDS.get(connection.getClass());
    values = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      values[i] = fields[i].get(connection);
    }
    Object headers = Internals.REQUESTS.require(connection);
    headerNames = copy(Internals.KEYS.read(headers));
    headerValues = copy(Internals.VALUES.read(headers));
    headerCount = Internals.KEY_COUNT.require(headers);
  }

  /** Leaves the connection as it was, except that it has to connect again. */
  void restore(HttpURLConnection connection) throws ReflectiveOperationException {
    Field[] fields = FIELDS.get(connection.getClass());
    for (int i = 0; i < fields.length; i++) {
      fields[i].set(connection, values[i]);
    }
    Object headers = Internals.REQUESTS.require(connection);
    Internals.KEYS.write(headers, copy(headerNames));
    Internals.VALUES.write(headers, copy(headerValues));
    Internals.KEY_COUNT.write(headers, headerCount);
    Internals.RESET.call(Internals.RESPONSES.require(connection));
    Internals.forgetClient(connection);
  }

  private static String @Nullable [] copy(@Nullable Object texts) {
    return texts == null ? null : ((String[]) texts).clone();
  }

  /** Subclasses, such as the https delegate, add nothing that an attempt changes. */
  private static Field[] changeableFields(Class<?> type) {
    Class<?> owner = type;
    while (!owner.getName().equals(UrlConnectionHooks.CONNECTION)) {
      owner = requireNonNull(owner.getSuperclass());
    }
    List<Field> fields = new ArrayList<>();
    for (; owner != null; owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0) {
          Modules.accessible(field);
          fields.add(field);
        }
      }
    }
    return fields.toArray(new Field[0]);
  }
}
