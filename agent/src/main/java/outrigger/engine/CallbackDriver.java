package outrigger.engine;

import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Does a call's waiting without a thread, for clients that work by callbacks. */
public final class CallbackDriver implements Runnable {
  /** Runs a task after so many nanoseconds, on a thread that may start an attempt. */
  public interface Timer {
    Future<?> schedule(Runnable task, long delay);
  }

  private final Call call;
  private final Timer timer;
  private final Consumer<Step> then;
  private @Nullable Future<?> timeout;
  private boolean done;

  private CallbackDriver(Call call, Timer timer, Consumer<Step> then) {
    this.call = call;
    this.timer = timer;
    this.then = then;
  }

  /** Passes the step on, once the call has waited for as long as it asks to. */
  public static void await(Call call, Step step, Timer timer, Consumer<Step> then) {
    call.leaveThread();
    if (step != Step.WAIT) {
      then.accept(step);
      return;
    }
    CallbackDriver driver = new CallbackDriver(call, timer, then);
    // Through the timer: whoever frees a place must not be made to run the next caller's attempt.
    call.onWake(driver::runSoon);
    driver.run();
  }

  /** Runs the task once, when a waiting call should be resumed, and leaves that to others. */
  public static void whenDue(Call call, Timer timer, Runnable task) {
    call.leaveThread();
    FutureTask<Boolean> once = new FutureTask<>(task, true);
    Future<?> timeout = timer.schedule(once, call.wakeAt() - call.now());
    Runnable early = () -> hasten(timeout, once, timer);
    call.onWake(early);
    if (call.wasWoken()) {
      early.run();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // a run that comes too late does nothing
  private static void hasten(Future<?> timeout, Runnable task, Timer timer) {
    timeout.cancel(false);
    timer.schedule(task, 0);
  }

  @Override
  public void run() {
    Step step = advance();
    if (step != Step.WAIT) {
      then.accept(step);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // a run that comes too late does nothing
  private void runSoon() {
    timer.schedule(this, 0);
  }

  private synchronized Step advance() {
    if (done) {
      return Step.WAIT;
    }
    if (timeout != null) {
      timeout.cancel(false);
    }
    Step step = call.resume();
    if (step == Step.WAIT) {
      timeout = timer.schedule(this, call.wakeAt() - call.now());
    } else {
      done = true;
      call.onWake(null);
    }
    return step;
  }
}
