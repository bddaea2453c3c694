package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.sql.SQLException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import outrigger.support.DaemonThreads;
import outrigger.support.InternalErrors;

/** Two pools, so that a cut never queues behind cancels that hang on a frozen network. */
public final class LadderThreads {
  private final InternalErrors errors;
  private final ScheduledExecutorService cancels;
  private final ScheduledExecutorService cuts;

  public LadderThreads(InternalErrors errors) {
    this.errors = errors;
    cancels = new DaemonThreads("cancel", errors).scheduler(32);
    cuts = new DaemonThreads("cut", errors).scheduler(2);
  }

  Future<?> cancelAfter(long delay, Rung rung) {
    return cancels.schedule(() -> run(rung), delay, NANOSECONDS);
  }

  Future<?> cutAfter(long delay, Rung rung) {
    return cuts.schedule(() -> run(rung), delay, NANOSECONDS);
  }

  private void run(Rung rung) {
    try {
      rung.run();
    } catch (Throwable bug) {
      errors.report("stopping a statement", bug);
    }
  }

  interface Rung {
    void run() throws ReflectiveOperationException, SQLException;
  }
}
