package outrigger.weave;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Copy;
import outrigger.hook.Hook;
import outrigger.hook.Library;

/** All hooks, by the number that woven code passes and by the class that they are woven into. */
public final class HookTable {
  private final List<Hook> byNumber = new ArrayList<>();
  private final Map<String, List<Hook>> byClass = new ConcurrentHashMap<>();
  private final Map<String, List<Hook>> relocatableBySimpleName = new HashMap<>();
  private final List<Library.Recognizer> recognizers = new ArrayList<>();

  public HookTable(List<Library> libraries) {
    for (Library library : libraries) {
      for (Hook hook : library.hooks()) {
        byNumber.add(hook);
        add(byClass, hook.internalName, hook);
        if (!library.root().isEmpty()) {
          add(relocatableBySimpleName, simpleName(hook.internalName), hook);
        }
      }
      if (library instanceof Library.Recognizer) {
        recognizers.add((Library.Recognizer) library);
      }
    }
  }

  List<Hook> all() {
    return byNumber;
  }

  int numberOf(Hook hook) {
    return byNumber.indexOf(hook);
  }

  /** The hooks of a class, which may belong to a relocated copy of a library. */
  List<Hook> of(String internalName, @Nullable ClassLoader loader) throws IOException {
    List<Hook> hooks = of(internalName);
    List<Hook> namesakes =
        hooks.isEmpty() && loader != null
            ? relocatableBySimpleName.get(simpleName(internalName))
            : null;
    if (namesakes == null) {
      return hooks;
    }
    List<Hook> relocated = new ArrayList<>();
    for (Hook hook : namesakes) {
      Copy copy = hook.copyWith(internalName, loader);
      if (copy != null && copy.classFile(hook.library.landmark()) != null) {
        relocated.add(hook);
      }
    }
    return relocated;
  }

  private List<Hook> of(String internalName) {
    List<Hook> hooks = byClass.get(internalName);
    for (int i = 0; hooks == null && i < recognizers.size(); i++) {
      String role = recognizers.get(i).roleOf(internalName);
      hooks = role == null ? null : byClass.get(role);
    }
    return hooks == null ? Collections.emptyList() : hooks;
  }

  /**
   * Gives classes of that name a role's hooks. Where two cover a method, the first declared wins.
   */
  synchronized void assign(String internalName, String role) {
    Set<Hook> hooks = new TreeSet<>(Comparator.comparingInt(this::numberOf));
    hooks.addAll(of(internalName));
    hooks.addAll(of(role));
    byClass.put(internalName, new ArrayList<>(hooks));
  }

  private static void add(Map<String, List<Hook>> index, String key, Hook hook) {
    index.putIfAbsent(key, new ArrayList<>());
    requireNonNull(index.get(key)).add(hook);
  }

  private static String simpleName(String internalName) {
    return internalName.substring(internalName.lastIndexOf('/') + 1);
  }
}
