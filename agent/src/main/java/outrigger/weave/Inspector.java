package outrigger.weave;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import outrigger.hook.Copy;
import outrigger.hook.Hook;
import outrigger.hook.Library;
import outrigger.support.Coverage;
import outrigger.support.InternalErrors;

/**
 * Tells from its class files whether a copy of a library has the methods that its adapter relies
 * on. Half the hooks would be worse than none: a send that is not seen could be repeated.
 */
final class Inspector {
  private final HookTable table;
  private final Coverage coverage;
  private final InternalErrors errors;

  Inspector(HookTable table, Coverage coverage, InternalErrors errors) {
    this.table = table;
    this.coverage = coverage;
    this.errors = errors;
  }

  boolean canProtect(Library library, Copy copy) {
    if (library.needs().isEmpty()) {
      coverage.addUnprotected(library.name());
      return false;
    }
    boolean complete = isComplete(library, copy);
    if (complete) {
      coverage.addInstrumented(library.name());
    } else {
      coverage.addUnprotected(library.name() + " in an unknown version");
    }
    return complete;
  }

  private boolean isComplete(Library library, Copy copy) {
    Set<Enum<?>> missing = new HashSet<>(library.needs());
    try {
      for (Hook hook : library.hooks()) {
        byte[] classFile = missing.contains(hook.point) ? copy.classFile(hook.internalName) : null;
        if (classFile != null && Weaver.finds(hook, classFile, table)) {
          missing.remove(hook.point);
        }
      }
    } catch (IOException | IllegalArgumentException unreadable) {
      errors.report("reading the classes of " + library.name(), unreadable);
    }
    return missing.isEmpty();
  }
}
