package outrigger.http;

import static java.util.Objects.requireNonNull;

import java.io.InterruptedIOException;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.engine.CallbackDriver;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.hook.Interception;
import outrigger.net.Wire;
import outrigger.support.Workers;

/**
 * A call on a client that works by callbacks. Each {@link Attempt} is a call of the client's own,
 * and the application hears only of the last. Whichever thread ends an attempt drives the loop on,
 * and none ever waits.
 */
public abstract class AsyncExchange extends Exchange {
  private final @Nullable ClassLoader contextLoader =
      Thread.currentThread().getContextClassLoader();
  private final AtomicBoolean failed = new AtomicBoolean();

  /** The attempt that was launched last. */
  private volatile @Nullable Attempt latest;

  volatile boolean abortsOnCancel;

  private @Nullable Attempt upcoming;
  private Step admission = Step.FAIL;

  protected AsyncExchange(Target target) {
    super(target);
  }

  protected abstract Attempt newAttempt();

  /** Tells the application that the call has failed. It runs once at most. */
  protected abstract void fail(Throwable error);

  /** What the application's own cancel makes of the call. */
  protected Throwable cancellation() {
    return new InterruptedIOException("the call was cancelled");
  }

  /** Runs the call in place of a woven method, which returns that result. */
  public final Interception returning(Object result) {
    return startedBy(() -> tryProceed() ? result : Interception.Then.REPEAT);
  }

  /** The same, where {@link #tryProceed} is called in the course of making the result. */
  public final Interception startedBy(Callable<@Nullable Object> start) {
    return new Takeover(this, start);
  }

  /** Asks the engine. Nothing is sent until {@link #tryProceed}, so a bug here leaves no trace. */
  public final void admit() {
    prepare();
    admission = admit(Admission.REQUIRED, 0);
    call.leaveThread();
  }

  /**
   * Throws what the client throws on the caller's thread, as it would without the agent.
   *
   * @return false if a bug kept it from reaching the client, so that the call must be made
   *     unprotected
   */
  public final boolean tryProceed() throws Exception {
    if (admission != Step.RUN) {
      drive(admission);
      return true;
    }
    Attempt first = requireNonNull(upcoming);
    try {
      launch(first);
      return true;
    } catch (ReflectiveOperationException | LinkageError bug) {
      giveUp(first);
      services().errors.report("starting a call", bug);
      return false;
    } catch (Exception | Error ofClient) {
      giveUp(first);
      throw ofClient;
    }
  }

  /** The application has cancelled the call, from any thread and at any stage. */
  public final void cancel() {
    abortsOnCancel = true;
    call.cancel();
    Attempt current = latest;
    if (current != null) {
      current.stop();
    }
  }

  /** The application has lost interest, and wants the attempt under way to go on. */
  protected final void stopRetrying() {
    call.cancel();
  }

  /** Runs the task on a thread that the application's code may block. */
  public final void execute(Runnable task) {
    services().workers().execute(() -> runAsCaller(task));
  }

  @Override
  public final String phase() {
    return latest == null ? "starting" : super.phase();
  }

  @Override
  protected final @Nullable String responseHeader(String name) {
    return requireNonNull(latest).header(name);
  }

  @Override
  protected final boolean waitedLocally() {
    Attempt current = requireNonNull(latest);
    return current.made == null && !current.hangs() && current.waitsForPool();
  }

  @Override
  final boolean isBodyPending() {
    return requireNonNull(latest).hasBody();
  }

  /** Called once for each attempt, by the thread that ended it. */
  final void attemptEnded(Attempt attempt) {
    Step step;
    try {
      step = judge(attempt);
    } catch (Exception | LinkageError bug) {
      contain(bug);
      step = Step.DELIVER;
    }
    if (step == Step.WAIT) {
      prepare(); // the response is held until then: if that attempt is refused, it is the answer
    }
    drive(step);
  }

  /** The fault that kept its request from being written has ended, so the attempt goes on. */
  final void relaunch(Attempt hung) {
    if (hung.withdraw()) {
      prepare();
      requireNonNull(upcoming).resumesHung = true;
      Wire next = wire;
      hung.wire.onCut(() -> next.expire().run()); // the alarm may have found that one
      launchAfter(hung);
    }
  }

  final void tell(Throwable error) {
    if (failed.compareAndSet(false, true)) {
      Workers.callBack(() -> fail(error));
    }
  }

  private void giveUp(Attempt attempt) {
    failed.set(true);
    attempt.end(NO_STATUS, null);
  }

  private Step judge(Attempt attempt) throws Exception {
    if (hasTimedOut()) {
      Outcome outcome = outcomeOfTimeout();
      attempt.drop(true);
      return judgeTimeout(outcome);
    }
    if (attempt.status != NO_STATUS) {
      made = attempt.made;
      return judgeStatus(attempt.status);
    }
    attempt.drop(false);
    return judgeError(attempt.error);
  }

  private void prepare() {
    upcoming = newAttempt();
    wire = upcoming.wire;
  }

  private void drive(Step step) {
    if (step == Step.WAIT) {
      CallbackDriver.await(
          call, step, services().workers()::schedule, next -> execute(() -> take(next)));
    } else if (step == Step.FAIL) {
      // Not on a caller that may answer a rejection with a new call.
      execute(() -> take(step));
    } else {
      take(step);
    }
  }

  private void take(Step step) {
    Attempt last = latest;
    MadeResponse fallback = step == Step.RUN || failed.get() ? null : fallbackAfter(step);
    if (step == Step.RUN) {
      launchAfter(last);
    } else if (fallback != null) {
      execute(() -> answerWith(fallback, last));
    } else if (step == Step.FAIL || last == null) {
      tell(isCancelled() ? cancellation() : error());
    } else if (last.status != NO_STATUS && !last.isDropped() && !abortsOnCancel) {
      wire = last.wire;
      last.handOver();
    } else {
      last.drop(false);
      tell(last.error != null && !abortsOnCancel ? last.error : cancellation());
    }
  }

  private void answerWith(MadeResponse fallback, @Nullable Attempt last) {
    if (last != null) {
      last.drop(false);
    }
    Attempt answer = newAttempt();
    answer.standIn(fallback.status);
    latest = answer;
    answer.answerWith(fallback);
    answer.handOver();
  }

  private void launchAfter(@Nullable Attempt last) {
    Attempt next = requireNonNull(upcoming);
    try {
      if (last != null) {
        last.drop(false);
        sends.nextAttempt();
      }
      launch(next);
    } catch (Exception | Error refused) {
      latest = next;
      next.end(NO_STATUS, refused);
    }
  }

  private void launch(Attempt next) throws Exception {
    latest = next;
    if (isCancelled()) {
      next.stop();
    } else {
      next.start();
    }
  }

  private void runAsCaller(Runnable task) {
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(contextLoader);
    try {
      task.run();
    } finally {
      thread.setContextClassLoader(null);
    }
  }
}
