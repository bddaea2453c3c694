package outrigger.http;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.fault.Pace;
import outrigger.engine.fault.Stall;

/** The faults that one asynchronous attempt meets. They wait on a timer. */
final class AttemptFaults {
  private final HttpFaults faults;
  private final Attempt attempt;
  private final AsyncExchange exchange;
  private boolean askedToHang;
  private volatile boolean hangs;
  private volatile long sentAt;

  AttemptFaults(HttpFaults faults, Attempt attempt, AsyncExchange exchange) {
    this.faults = faults;
    this.attempt = attempt;
    this.exchange = exchange;
  }

  /** False if a fault takes the place of the client's call. */
  boolean allowsLaunch() {
    IOException refusal = faults.refusal();
    MadeResponse answer = refusal == null ? faults.answer() : null;
    // Never on the caller's thread, as with a real answer.
    if (refusal != null) {
      exchange.execute(() -> attempt.clientFailed(refusal));
    } else if (answer != null) {
      exchange.execute(() -> attempt.answerWith(answer));
    }
    return refusal == null && answer == null;
  }

  /** The request is about to be written. If it hangs, it must not be. */
  boolean beginsToHang() {
    sentAt = faults.injector.now();
    Stall hang = askedToHang ? null : faults.injector.hang(attempt.ownTimeout());
    askedToHang = true;
    if (hang != null) {
      hangs = true;
      exchange.countSend(true);
      after(hang, () -> exchange.relaunch(attempt));
    }
    return hang != null;
  }

  /** If so, the client's call has been stopped, and what it says no longer counts. */
  boolean hangs() {
    return hangs;
  }

  @Nullable IOException lostReply() {
    return faults.lostReply();
  }

  @Nullable Pace pace(long length) {
    return faults.injector.pace(length);
  }

  /** Runs the task once the response may be let through. */
  void afterDelay(Runnable task) {
    Stall delay = faults.injector.delay(faults.injector.leftOf(attempt.ownTimeout(), sentAt));
    if (delay == null) {
      task.run();
    } else {
      after(delay, task);
    }
  }

  private void after(Stall stall, Runnable task) {
    Runnable timeOut = () -> attempt.end(Exchange.NO_STATUS, attempt.ownTimeoutError());
    stall.then(
        exchange.services().workers(),
        attempt::isUndecided,
        () -> exchange.execute(stall.hasTimedOut() ? timeOut : task));
  }
}
