package outrigger.weave;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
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
  private final Dispatcher dispatcher;
  private final RoleSets roles = new RoleSets();

  /** It adds the name of each library to {@code coverage} as that loads. */
  public Transformer(
      HookTable table,
      Destinations destinations,
      InternalErrors errors,
      Coverage coverage,
      Instrumentation instrumentation) {
    this.table = table;
    this.errors = errors;
    this.coverage = coverage;
    inspector = new Inspector(table, coverage, errors);
    this.instrumentation = instrumentation;
    dispatcher = new Dispatcher(table, new Services(destinations, errors, this));
  }

  /**
   * Starts weaving, and gives the classes that were loaded already: by the application, another
   * agent or an ahead-of-time cache. No hook acts until all are in, since a call that passed one
   * and missed the next could be taken for unsent.
   */
  public Class<?>[] install(boolean late) {
    instrumentation.addTransformer(this, true);
    Class<?>[] loaded = instrumentation.getAllLoadedClasses();
    List<Class<?>> hooked = hookedAmong(loaded);
    retransform(hooked);
    if (late) {
      // One that was being defined just then was neither shown to the transformer nor listed.
      loaded = instrumentation.getAllLoadedClasses();
      List<Class<?>> missed = hookedAmong(loaded);
      missed.removeAll(new HashSet<>(hooked));
      retransform(missed);
      catchUp(hooked, loaded);
    }
    Dispatcher.install(dispatcher);
    return loaded;
  }

  /** Tells whether the hooks can go without letting a broken transaction commit. It may block. */
  public boolean prepareToUninstall() {
    return dispatcher.detaching();
  }

  /** Gives every class its own code back. */
  public void uninstall() {
    dispatcher.uninstall();
    instrumentation.removeTransformer(this);
    retransform(hookedAmong(instrumentation.getAllLoadedClasses()));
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
      retransform(Collections.singletonList(type));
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

  private List<Class<?>> hookedAmong(Class<?>[] loaded) {
    List<Class<?>> hooked = new ArrayList<>();
    for (Class<?> type : loaded) {
      if (!type.isArray()
          && !hooksOf(internalNameOf(type), type.getClassLoader()).isEmpty()
          && instrumentation.isModifiableClass(type)) {
        hooked.add(type);
      }
    }
    return hooked;
  }

  private void catchUp(List<Class<?>> hooked, Class<?>[] loaded) {
    Set<Library> told = new HashSet<>();
    for (Class<?> type : hooked) {
      for (Hook hook : hooksOf(internalNameOf(type), type.getClassLoader())) {
        if (hook.library instanceof Library.Recognizer
            && hook.equals(hook.library.hooks().get(0))
            && told.add(hook.library)) {
          dispatcher.attaching(table.numberOf(hook), loaded);
        }
      }
    }
  }

  /** All at once, since each time stops the application; if that fails, one by one. */
  private void retransform(List<Class<?>> types) {
    try {
      if (!types.isEmpty()) {
        instrumentation.retransformClasses(types.toArray(new Class<?>[0]));
      }
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      if (types.size() == 1) {
        errors.report("weaving " + types.get(0).getName(), e);
        return;
      }
      for (Class<?> type : types) {
        retransform(Collections.singletonList(type));
      }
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
