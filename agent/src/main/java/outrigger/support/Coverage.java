package outrigger.support;

import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The libraries that the application has loaded, by whether the agent protects their calls. */
public final class Coverage {
  private final Log log;
  private final Set<String> instrumented = ConcurrentHashMap.newKeySet();
  private final Set<String> unprotected = ConcurrentHashMap.newKeySet();

  public Coverage(Log log) {
    this.log = log;
  }

  public void addInstrumented(String library) {
    instrumented.add(library);
  }

  public void addUnprotected(String library) {
    if (unprotected.add(library)) {
      log.line("the application has loaded " + library + ", whose calls are not protected");
    }
  }

  public String[] instrumented() {
    return new TreeSet<>(instrumented).toArray(new String[0]);
  }

  public String[] unprotected() {
    return new TreeSet<>(unprotected).toArray(new String[0]);
  }
}
