package outrigger.weave;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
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
import outrigger.hook.Copy;
import outrigger.hook.Hook;
import outrigger.hook.Library;
import outrigger.hook.Services;
import outrigger.hook.Weaving;
import outrigger.support.Coverage;
import outrigger.support.InternalErrors;

/**
 * Sees every class that loads, at the price of a look at its name, and weaves those in the table.
 */
public final class Transformer implements ClassFileTransformer, Weaving {
  private final HookTable table;
  private final InternalErrors errors;
  private final Coverage coverage;
  private final Instrumentation instrumentation;
  private final Inspector inspector;
  private final RoleSets roles = new RoleSets();

  private Transformer(
      HookTable table, InternalErrors errors, Coverage coverage, Instrumentation instrumentation) {
    this.table = table;
    this.errors = errors;
    this.coverage = coverage;
    inspector = new Inspector(table, coverage, errors);
    this.instrumentation = instrumentation;
  }

  /** Starts weaving, and adds the name of each library to {@code coverage} as it loads. */
  public static void install(
      HookTable table,
      Destinations destinations,
      InternalErrors errors,
      Coverage coverage,
      Instrumentation instrumentation) {
    Transformer transformer = new Transformer(table, errors, coverage, instrumentation);
    Dispatcher.install(table, new Services(destinations, errors, transformer));
    instrumentation.addTransformer(transformer, true);
    // Another agent, or an ahead-of-time cache, may have loaded some of the classes already.
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (!loaded.isArray()
          && !transformer.hooksOf(internalNameOf(loaded), loaded.getClassLoader()).isEmpty()) {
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
    coverage.addInstrumented(library);
  }

  @Override
  public void announceUnprotected(String library) {
    coverage.addUnprotected(library);
  }

  @Override
  public boolean canProtect(Library library, Copy copy) {
    return inspector.canProtect(library, copy);
  }

  @Override
  public <T> T link(String className, Class<T> type, Copy copy) {
    return LinkingLoader.link(className, type, copy);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    List<Hook> hooks =
        internalName == null ? Collections.emptyList() : hooksOf(internalName, loader);
    if (hooks.isEmpty()) {
      return null;
    }
    try {
      byte[] woven = Weaver.weave(classFile, hooks, table);
      list(hooks, requireNonNull(internalName), loader);
      return woven;
    } catch (Throwable bug) {
      errors.report("weaving " + requireNonNull(internalName).replace('/', '.'), bug);
      return null;
    }
  }

  private List<Hook> hooksOf(String internalName, @Nullable ClassLoader loader) {
    try {
      return table.of(internalName, loader);
    } catch (IOException | RuntimeException e) {
      errors.report("looking for a relocated library", e);
      return Collections.emptyList();
    }
  }

  /** Lists the library that this class shows to be in use, if it is such a class. */
  private void list(List<Hook> hooks, String internalName, @Nullable ClassLoader loader) {
    for (Hook hook : hooks) {
      Library library = hook.library;
      if (hook.kind == Hook.Kind.SIGHTING) {
        canProtect(library, requireNonNull(hook.copyWith(internalName, loader)));
      } else if (!library.name().isEmpty() && hook.equals(library.hooks().get(0))) {
        announce(library.name());
      }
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
