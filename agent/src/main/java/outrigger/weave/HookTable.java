package outrigger.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Hook;
import outrigger.hook.Library;

/** All hooks, by the number that woven code passes and by the class that they are woven into. */
public final class HookTable {
  private final List<Hook> byNumber = new ArrayList<>();
  private final Map<String, List<Hook>> byClass = new HashMap<>();

  public HookTable(List<Library> libraries) {
    for (Library library : libraries) {
      for (Hook hook : library.hooks()) {
        byNumber.add(hook);
        String internalName = hook.className.replace('.', '/');
        List<Hook> ofClass = new ArrayList<>(of(internalName));
        ofClass.add(hook);
        byClass.put(internalName, ofClass);
      }
    }
  }

  List<Hook> all() {
    return byNumber;
  }

  int numberOf(Hook hook) {
    return byNumber.indexOf(hook);
  }

  List<Hook> of(@Nullable String internalName) {
    return byClass.getOrDefault(internalName, Collections.emptyList());
  }
}
