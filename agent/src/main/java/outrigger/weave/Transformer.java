package outrigger.weave;

import static java.util.Objects.requireNonNull;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Destinations;
import outrigger.hook.Hook;
import outrigger.hook.Library;
import outrigger.hook.Services;
import outrigger.hook.Weaving;
import outrigger.support.InternalErrors;

/**
 * Sees every class that loads, at the price of a look at its name, and weaves those in the table.
 */
public final class Transformer implements ClassFileTransformer, Weaving {
  private final HookTable table;
  private final InternalErrors errors;
  private final Set<String> instrumented;
  private final Instrumentation instrumentation;
  private final RoleSets roles = new RoleSets();

  private Transformer(
      HookTable table,
      InternalErrors errors,
      Set<String> instrumented,
      Instrumentation instrumentation) {
    this.table = table;
    this.errors = errors;
    this.instrumented = instrumented;
    this.instrumentation = instrumentation;
  }

  /** Starts weaving, and adds the name of each library to {@code instrumented} as it is woven. */
  public static void install(
      HookTable table,
      Destinations destinations,
      InternalErrors errors,
      Set<String> instrumented,
      Instrumentation instrumentation) {
    Transformer transformer = new Transformer(table, errors, instrumented, instrumentation);
    Dispatcher.install(table, new Services(destinations, errors, transformer));
    instrumentation.addTransformer(transformer, true);
    // Another agent, or an ahead-of-time cache, may have loaded some of the classes already.
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (!loaded.isArray() && !table.of(internalNameOf(loaded)).isEmpty()) {
        transformer.retransform(loaded);
      }
    }
  }

  @Override
  public void weave(Class<?> type, String role) {
    Set<String> has = roles.get(type);
    if (has.contains(role)) {
      return;
    }
    // A second thread waits here, since it must not use its object before the hooks are in.
    synchronized (has) {
      if (has.contains(role)) {
        return;
      }
      Class<?> parent = type.getSuperclass();
      if (parent != null && !parent.getName().startsWith("java.")) {
        weave(parent, role);
      }
      table.assign(internalNameOf(type), role);
      retransform(type);
      has.add(role);
    }
  }

  @Override
  public void announce(String library) {
    instrumented.add(library);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    List<Hook> hooks = internalName == null ? Collections.emptyList() : table.of(internalName);
    if (hooks.isEmpty()) {
      return null;
    }
    try {
      byte[] woven = Weaver.weave(classFile, hooks, table);
      Library library = hooks.get(0).library;
      if (!library.name().isEmpty() && hooks.get(0).equals(library.hooks().get(0))) {
        announce(library.name());
      }
      return woven;
    } catch (Throwable bug) {
      errors.report("weaving " + requireNonNull(internalName).replace('/', '.'), bug);
      return null;
    }
  }

  private void retransform(Class<?> loaded) {
    try {
      instrumentation.retransformClasses(loaded);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
      errors.report("weaving " + loaded.getName(), e);
    }
  }

  private static String internalNameOf(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  private static final class RoleSets extends ClassValue<Set<String>> {
    @Override
    protected Set<String> computeValue(Class<?> type) {
      return ConcurrentHashMap.newKeySet();
    }
  }
}
