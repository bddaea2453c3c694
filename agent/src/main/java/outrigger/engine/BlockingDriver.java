package outrigger.engine;

import java.util.concurrent.locks.LockSupport;

/** Does a call's waiting on the caller's own thread. */
public final class BlockingDriver {
  private BlockingDriver() {}

  /**
   * Waits for as long as the call asks to, and gives the step after that. An interrupt cancels the
   * call and stays set.
   */
  public static Step await(Call call, Step step) {
    return step == Step.WAIT ? park(call) : step;
  }

  private static Step park(Call call) {
    Thread caller = Thread.currentThread();
    call.onWake(() -> LockSupport.unpark(caller));
    try {
      while (true) {
        if (caller.isInterrupted()) {
          call.cancel();
        }
        Step step = call.resume();
        if (step != Step.WAIT) {
          return step;
        }
        call.destination.engine.clock.parkUntil(call.wakeAt());
      }
    } finally {
      call.onWake(null);
    }
  }
}
