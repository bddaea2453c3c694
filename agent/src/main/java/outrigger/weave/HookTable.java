package outrigger.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import outrigger.hook.Hook;
import outrigger.hook.Library;

/** All hooks, by the number that woven code passes and by the class that they are woven into. */
public final class HookTable {
  private final List<Hook> byNumber = new ArrayList<>();
  private final Map<String, List<Hook>> byClass = new ConcurrentHashMap<>();
  private final List<Library.Recognizer> recognizers = new ArrayList<>();

  public HookTable(List<Library> libraries) {
    for (Library library : libraries) {
      for (Hook hook : library.hooks()) {
        byNumber.add(hook);
        String internalName = hook.className.replace('.', '/');
        List<Hook> ofClass = byClass.get(internalName);
        if (ofClass == null) {
          ofClass = new ArrayList<>();
          byClass.put(internalName, ofClass);
        }
        ofClass.add(hook);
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

  List<Hook> of(String internalName) {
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
}
