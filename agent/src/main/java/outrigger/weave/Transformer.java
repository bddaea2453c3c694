package outrigger.weave;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Hook;
import outrigger.hook.Library;
import outrigger.hook.Services;
import outrigger.support.InternalErrors;

/** Sees every class that loads, at the price of one hash lookup, and weaves those in the table. */
public final class Transformer implements ClassFileTransformer {
  private final HookTable table;
  private final InternalErrors errors;
  private final Set<String> instrumented;

  private Transformer(HookTable table, InternalErrors errors, Set<String> instrumented) {
    this.table = table;
    this.errors = errors;
    this.instrumented = instrumented;
  }

  /** Starts weaving, and adds the name of each library to {@code instrumented} as it is woven. */
  public static void install(
      HookTable table,
      Services services,
      Set<String> instrumented,
      Instrumentation instrumentation) {
    Dispatcher.install(table, services);
    instrumentation.addTransformer(new Transformer(table, services.errors, instrumented), true);
    // Another agent, or an ahead-of-time cache, may have loaded some of the classes already.
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (!table.of(loaded.getName().replace('.', '/')).isEmpty()) {
        try {
          instrumentation.retransformClasses(loaded);
        } catch (UnmodifiableClassException | RuntimeException | LinkageError e) {
          services.errors.report("weaving " + loaded.getName(), e);
        }
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String internalName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] classFile) {
    List<Hook> hooks = table.of(internalName);
    if (hooks.isEmpty()) {
      return null;
    }
    try {
      byte[] woven = Weaver.weave(classFile, hooks, table);
      Library library = hooks.get(0).library;
      if (!library.name().isEmpty() && hooks.contains(library.hooks().get(0))) {
        instrumented.add(library.name());
      }
      return woven;
    } catch (Throwable bug) {
      errors.report("weaving " + hooks.get(0).className, bug);
      return null;
    }
  }
}
