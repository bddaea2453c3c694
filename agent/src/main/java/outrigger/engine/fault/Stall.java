package outrigger.engine.fault;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.function.BooleanSupplier;
import outrigger.config.schema.FaultKind;
import outrigger.engine.time.Clock;
import outrigger.support.Marks;
import outrigger.support.Workers;

/**
 * A wait that a fault imposes. It ends when its time is up, when the application's own timeout is,
 * or when the fault ends.
 */
public final class Stall {
  /** Nothing announces that the application has closed a socket. */
  private static final long LOOK_AGAIN_AFTER = MILLISECONDS.toNanos(50);

  /** Sleeps for at most so many nanoseconds. */
  public interface Sleeper<E extends Exception> {
    /** False if the wait has been broken off. */
    boolean sleep(long nanos) throws E;
  }

  private final Injector injector;
  private final Episode episode;
  private final long endsAt;
  private final boolean timesOut;

  Stall(Injector injector, Episode episode, long length, long ownTimeout) {
    this.injector = injector;
    this.episode = episode;
    timesOut = ownTimeout != 0 && ownTimeout < length;
    long time = timesOut ? ownTimeout : length;
    endsAt = time == Clock.NEVER ? Clock.NEVER : injector.now() + time;
  }

  /** Waits on this thread. False if that was broken off. */
  public <E extends Exception> boolean await(Sleeper<E> sleeper) throws E {
    try {
      for (long wait = nextWait(); wait > 0; wait = nextWait()) {
        if (!sleeper.sleep(wait)) {
          return false;
        }
      }
      return true;
    } finally {
      leave();
    }
  }

  /** Waits without a thread, and then runs a task that must not block, if it is still wanted. */
  @SuppressWarnings("FutureReturnValueIgnored") // it asks whether it is wanted
  public void then(Workers timer, BooleanSupplier wanted, Runnable task) {
    long wait = nextWait();
    if (wait > 0 && wanted.getAsBoolean()) {
      timer.schedule(() -> then(timer, wanted, task), wait);
      return;
    }
    leave();
    if (wanted.getAsBoolean()) {
      task.run();
    }
  }

  /** Whether it has ended by the application's own timeout, whose error is now due. */
  public boolean hasTimedOut() {
    return timesOut && injector.now() >= endsAt;
  }

  private long nextWait() {
    long now = injector.now();
    return episode.isOn(now) ? Math.min(endsAt - now, LOOK_AGAIN_AFTER) : 0;
  }

  private void leave() {
    if (episode.settings.kind == FaultKind.HANG) {
      injector.note(Marks.FREED, injector.detailOfHang(timesOut));
    }
  }
}
