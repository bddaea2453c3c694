package outrigger.support;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The agent's own bugs: each is counted, and each kind is logged once. */
public final class InternalErrors {
  private static final int MAX_KINDS_LOGGED = 100;

  private final Log log;
  private final AtomicLong count = new AtomicLong();
  private final Set<String> logged = ConcurrentHashMap.newKeySet();

  public InternalErrors(Log log) {
    this.log = log;
  }

  public void report(String task, Throwable bug) {
    count.incrementAndGet();
    if (logged.size() < MAX_KINDS_LOGGED && logged.add(task + bug.getClass().getName())) {
      log.line("internal error while " + task + ", so protection may be reduced: " + describe(bug));
    }
  }

  public long count() {
    return count.get();
  }

  /** Only messages about linking are shown: another may quote a URL or a statement. */
  private static String describe(Throwable bug) {
    List<Throwable> chain = Causes.of(bug);
    Throwable root = chain.get(chain.size() - 1);
    boolean aboutLinking =
        root instanceof LinkageError
            || root instanceof ReflectiveOperationException
            || root instanceof SecurityException;
    StackTraceElement[] frames = root.getStackTrace();
    return (aboutLinking ? root.toString() : root.getClass().getName())
        + " at "
        + Arrays.asList(frames).subList(0, Math.min(frames.length, 4));
  }
}
