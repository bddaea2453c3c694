package outrigger.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.engine.CallbackDriver;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.hook.Refusal;
import outrigger.net.Waits;
import outrigger.net.Wire;
import outrigger.support.Causes;

/**
 * A call on a blocking client. It drives the attempt loop from the enter and exit of a woven
 * method.
 */
public abstract class BlockingExchange extends Exchange {
  /** What the last attempt gave, and its wire, which is null before the first has ended. */
  private int status = NO_STATUS;

  private @Nullable Throwable error;
  private @Nullable Wire ended;
  private final Thread starter = Thread.currentThread();

  protected BlockingExchange(Target target) {
    super(target);
    wire = newWire(this);
  }

  /** The guard on the response's body, or null if nothing of the body is still to come. */
  protected abstract @Nullable BodyGuard pendingBody() throws Exception;

  /** Frees what the last attempt holds, without blocking. The application will not see it. */
  protected abstract void discard() throws Exception;

  /** Readies the client for the next attempt. */
  protected void rewind() throws Exception {}

  /** The agent's own error is about to be thrown. */
  protected void failing(IOException refusal) throws Exception {}

  /** The object whose cancel is hooked to tell {@link Waiters}, if there is one. */
  protected @Nullable Object cancelHandle() {
    return null;
  }

  /** Whether the application has cancelled through that object. */
  protected boolean isHandleCancelled() throws Exception {
    return false;
  }

  @Override
  protected boolean hasGivenUp() throws Exception {
    return isHandleCancelled();
  }

  /** What a cancel during a backoff throws, or null if the response that was kept is still good. */
  protected @Nullable IOException cancelledInBackoff() {
    return new InterruptedIOException("outrigger: cancelled while waiting to retry");
  }

  /**
   * The call is about to wait. To free the thread, throw, and {@link #takeUp} the call {@link
   * #whenDue}.
   */
  protected void beforeWait() throws Exception {}

  /** Admits the call and begins its first attempt. */
  protected final void start(Admission admission) throws Exception {
    start(admission, 0);
  }

  /** The same, for a call that has waited so many nanoseconds in a queue of the client's. */
  protected final void start(Admission admission, long waited) throws Exception {
    beginFirstAttempt(await(admit(admission, waited)));
    if (waited > 0 && timeLeft() <= 0) {
      wire.leave();
      call.attemptTimedOut(Outcome.EXCUSED_FAILURE, false);
      throw refusal();
    }
  }

  /**
   * Ends the attempt, which gave a status or else an error.
   *
   * @return true if the next attempt has begun, false if the application gets what this one gave
   */
  protected final boolean endAttempt(int newStatus, @Nullable Throwable newError) throws Exception {
    status = newStatus;
    error = newError;
    ended = wire;
    wire.leave();
    Step step = judge();
    if (step != Step.WAIT) {
      return goOn(step);
    }
    // The response is kept until then: if the next attempt is refused, it is the answer.
    wire = newWire(this);
    return goOnAfterBackoff(await(step));
  }

  /** Runs the task, on a thread that it must not block, when a wait that was left is over. */
  protected final void whenDue(Runnable task) {
    CallbackDriver.whenDue(call, services().workers()::schedule, task);
  }

  /** Goes on from a wait that was left, and gives what {@link #endAttempt} would have. */
  protected final boolean takeUp() throws Exception {
    Waiters.remove(cancelHandle());
    Step step = await(call.resume());
    if (ended != null) {
      return goOnAfterBackoff(step);
    }
    beginFirstAttempt(step);
    return true;
  }

  /**
   * Hands control back to the application with the attempt still under way, if it has time left.
   */
  protected final boolean tryPause() {
    if (call.stopAlarm()) {
      return false;
    }
    wire.leave();
    call.pauseAttempt();
    return true;
  }

  /** Takes up a paused attempt. */
  protected final void resume() throws Exception {
    if (!call.resumeAttempt()) {
      call.stopAlarm();
      cutAndDiscard();
      call.attemptTimedOut(Outcome.EXCUSED_FAILURE, false); // the time went on the application
      throw refusal();
    }
    wire.open();
  }

  /** The application has dropped a paused attempt. If it only connected, that went well. */
  protected final void drop() {
    call.dropAttempt(sends.ever() ? Outcome.CANCELLED : Outcome.SUCCESS);
  }

  /** A request is about to be written to this socket. */
  protected final void sending(@Nullable Socket socket) throws Refusal {
    countSend(use(socket));
  }

  /**
   * The same, for a client that may connect on other threads.
   *
   * @param socket null where other calls share it, so that a cut must spare it
   */
  protected final void sending(@Nullable Socket socket, ConnectionUse connection) throws Refusal {
    use(socket);
    countSend(connection.isFirst);
  }

  /**
   * The head of a response has arrived for the request that was written last.
   *
   * @param answer may be {@link #NO_STATUS} in a client that never resends for a status
   */
  protected final void answered(int answer) {
    sends.answered(answer);
  }

  /** A request is being written that {@link #sending} has not announced. */
  protected final void sendingUnannounced() {
    sends.mayHaveMissedOne();
  }

  /** The application has cancelled the call, from any thread. */
  protected final void cancelCall() {
    call.cancel();
  }

  /** The application has let go of the response without going through its body. */
  protected final void releaseBody() {
    call.releaseBody();
  }

  protected final Wire wire() {
    return wire;
  }

  @Override
  public final Thread caller() {
    Thread last = wire.thread();
    return last != null ? last : starter;
  }

  @Override
  final boolean isBodyPending() throws Exception {
    return pendingBody() != null;
  }

  private boolean use(@Nullable Socket socket) throws Refusal {
    try {
      boolean fresh = wire.use(socket);
      if (socket != null && wantsCallSite()) {
        sampleCallSite(hasReadTimeout(socket));
      }
      return fresh;
    } catch (SocketException cut) {
      throw new Refusal(cut);
    }
  }

  private static boolean hasReadTimeout(Socket socket) {
    try {
      return socket.getSoTimeout() > 0;
    } catch (SocketException closed) {
      return true; // nothing is known against it
    }
  }

  private Step await(Step step) throws Exception {
    if (step != Step.WAIT) {
      return step;
    }
    Object handle = cancelHandle();
    if (handle != null) {
      Waiters.add(handle, this);
      if (isHandleCancelled()) {
        call.cancel();
      }
    }
    beforeWait();
    try {
      return Waits.await(call, step);
    } finally {
      Waiters.remove(handle);
    }
  }

  private void beginFirstAttempt(Step step) throws Exception {
    if (step == Step.FAIL) {
      throw refusal();
    }
    wire.open();
  }

  private boolean goOnAfterBackoff(Step step) throws Exception {
    if (step == Step.RUN) {
      discard();
      rewind();
      sends.nextAttempt();
      wire.open();
      return true;
    }
    wire = requireNonNull(ended);
    IOException cancelled = status != NO_STATUS && isCancelled() ? cancelledInBackoff() : null;
    if (cancelled != null) {
      discard();
      throw new Refusal(cancelled);
    }
    return goOn(step);
  }

  private boolean goOn(Step step) throws Exception {
    if (step == Step.FAIL) {
      throw refusal();
    }
    error = null;
    BodyGuard body = status == NO_STATUS ? null : pendingBody();
    if (body != null) {
      wire.keepOnlyTheSocketInUse();
      beginBody();
      body.activate();
    }
    return false;
  }

  private Step judge() throws Exception {
    if (hasTimedOut()) {
      Outcome outcome = outcomeOfTimeout();
      cutAndDiscard();
      return judgeTimeout(outcome);
    }
    if (status != NO_STATUS) {
      return judgeStatus(status);
    }
    boolean interrupted =
        Thread.currentThread().isInterrupted()
            && !(error instanceof SocketTimeoutException || error instanceof ConnectException);
    return judgeError(interrupted || hasGivenUp() ? null : error);
  }

  /** Does not wait for the helper thread: a client's own close may block until the cut is done. */
  private void cutAndDiscard() {
    status = NO_STATUS;
    try {
      wire.expire().run();
      discard();
    } catch (Exception | LinkageError bug) {
      // Not left to the dispatcher, which would hand over a response that may have been cut short.
      services().errors.report("discarding an attempt", bug);
      call.cancel();
    }
  }

  private Refusal refusal() throws Exception {
    IOException refusal = Causes.replacing(error, error());
    failing(refusal);
    return new Refusal(refusal);
  }
}
