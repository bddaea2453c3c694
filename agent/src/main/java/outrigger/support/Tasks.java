package outrigger.support;

/** Tells one task of a pooled thread from the next, without a hook in any executor. */
public final class Tasks {
  private static final FieldPath WORKER = new FieldPath("holder?.target|task");
  private static final NamedField COMPLETED = new NamedField("completedTasks");

  private Tasks() {}

  /**
   * A number that changes with each task of a {@code ThreadPoolExecutor}, and is 0 on other
   * threads.
   */
  public static long current() {
    try {
      Object worker = WORKER.read(Thread.currentThread());
      return worker != null && COMPLETED.existsIn(worker) ? COMPLETED.readNumber(worker) : 0;
    } catch (IllegalAccessException | RuntimeException | LinkageError otherKindOfThread) {
      return 0;
    }
  }
}
