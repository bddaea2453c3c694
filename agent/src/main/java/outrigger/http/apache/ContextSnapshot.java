package outrigger.http.apache;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import outrigger.support.Modules;
import outrigger.support.Reflection;

/**
 * What a context of version 4 held before the call. An attempt that was redirected leaves it with
 * the credentials of another host, which the next attempt would send to the first.
 */
public final class ContextSnapshot {
  private static final String[] LOGINS = {"http.auth.target-scope", "http.auth.proxy-scope"};

  private final List<Runnable> undo = new ArrayList<>();

  /** Takes the context's ways to get and to remove an attribute. */
  public ContextSnapshot(Function<String, @Nullable Object> get, Consumer<String> remove) {
    // Older versions would take the same redirect in the next attempt for a circular one.
    undo.add(() -> remove.accept("http.protocol.redirect-locations"));
    for (String name : LOGINS) {
      Object login = get.apply(name);
      if (login == null) {
        undo.add(() -> remove.accept(name));
      } else {
        Reflection.run(() -> keepFields(login));
      }
    }
  }

  public void restore() {
    undo.forEach(Runnable::run);
  }

  private void keepFields(Object login) throws IllegalAccessException {
    for (Field field : login.getClass().getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers())) {
        Object value = Modules.accessible(field).get(login);
        undo.add(() -> Reflection.run(() -> field.set(login, value)));
      }
    }
  }
}
