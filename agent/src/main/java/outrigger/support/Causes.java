package outrigger.support;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The chain of causes of an exception. */
public final class Causes {
  private static final int MAX_DEPTH = 20;

  private Causes() {}

  /** The exception and its causes, cut short where they form a loop. */
  public static List<Throwable> of(Throwable error) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable t = error; t != null && chain.size() < MAX_DEPTH; t = t.getCause()) {
      chain.add(t);
    }
    return chain;
  }

  /**
   * Gives the agent's exception the stack trace of the one that it replaces, which shows where the
   * call was stuck. That one is not made its cause, since its message may quote a query or SQL.
   */
  public static <T extends Throwable> T replacing(@Nullable Throwable original, T replacement) {
    if (original != null) {
      replacement.setStackTrace(original.getStackTrace());
    }
    return replacement;
  }
}
