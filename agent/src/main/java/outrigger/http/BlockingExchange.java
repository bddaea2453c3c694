package outrigger.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.engine.CallbackDriver;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.net.Waits;
import outrigger.net.Wire;
import outrigger.support.Causes;

/**
 * A call on a blocking client. It drives the attempt loop from the enter and exit of a woven
 * method.
 */
public abstract class BlockingExchange extends BlockingClient implements Interception {
  /** What the last attempt gave, and its wire, which is null before the first has ended. */
  private int status = NO_STATUS;

  private @Nullable Throwable error;
  private @Nullable Wire ended;

  /** Whether a fault gave that, so that the woven method knows nothing of it. */
  private boolean injected;

  private @Nullable BlockingFaults stalls;

  private final Thread starter = Thread.currentThread();

  protected BlockingExchange(Target target) {
    super(target);
    wire = newWire(this);
  }

  @Override
  public final boolean skipsBody() {
    return made != null;
  }

  @Override
  public final @Nullable Object exit(@Nullable Object returned, @Nullable Throwable thrown)
      throws Exception {
    return made != null ? result() : exitAttempt(returned, thrown);
  }

  /**
   * Admits the call, which has waited so many nanoseconds in a queue of the client's. Its first
   * attempt has then begun, unless it {@link #skipsBody}.
   */
  protected final void start(Admission admission, long waited) throws Exception {
    Step step = admit(admission, waited);
    if (faults != null) {
      stalls = new BlockingFaults(faults, this);
    }
    step = await(step);
    if (step == Step.RUN && waited > 0 && timeLeft() <= 0) {
      step = call.attemptTimedOut(Outcome.EXCUSED_FAILURE, false);
    }
    goOn(step);
  }

  /**
   * Ends the attempt, which gave a status or else an error.
   *
   * @return true if the next attempt has begun, false if the application gets the {@link #result}
   */
  protected final boolean endAttempt(int newStatus, @Nullable Throwable newError) throws Exception {
    injected = false;
    return goOn(stepAfter(newStatus, newError));
  }

  /** What {@link #exit} gives once the call is over. */
  protected final @Nullable Object result() throws Exception {
    try {
      return made == null ? Then.PROCEED : present(made);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError bug) {
      throw new Refusal(noResponse(bug)); // the method has no outcome of its own that could stand
    }
  }

  /** Runs the task, on a thread that it must not block, when a wait that was left is over. */
  protected final void whenDue(Runnable task) {
    CallbackDriver.whenDue(call, services().workers()::schedule, task);
  }

  /** Goes on from a wait that was left, and gives what {@link #endAttempt} would have. */
  protected final boolean takeUp() throws Exception {
    Waiters.remove(cancelHandle());
    return goOn(await(call.resume()));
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
      deliver(
          call.attemptTimedOut(Outcome.EXCUSED_FAILURE, false)); // the application took the time
    } else {
      wire.open();
    }
  }

  /** The application has dropped a paused attempt. If it only connected, that went well. */
  protected final void drop() {
    call.dropAttempt(sends.ever() ? Outcome.CANCELLED : Outcome.SUCCESS);
  }

  /** A request is about to be written to this socket. */
  protected final void sending(@Nullable Socket socket) throws Refusal, IllegalAccessException {
    send(socket, use(socket));
  }

  /**
   * The same, for a client that may connect on other threads.
   *
   * @param socket null where other calls share it, so that a cut must spare it
   */
  protected final void sending(@Nullable Socket socket, ConnectionUse connection)
      throws Refusal, IllegalAccessException {
    use(socket);
    send(socket, connection.isFirst);
  }

  /** The request has been written to this socket, as far as it could be, in a call before this. */
  protected final void sentEarlier(@Nullable Socket socket) throws Refusal {
    countSend(use(socket));
  }

  /** The server has said that it did not process the request that was written last. */
  protected final void wasTurnedAway() {
    sends.cannotArrive();
  }

  /** If there is one, the request that is about to be written must get it instead. */
  protected final @Nullable MadeResponse answerOnConnection() {
    return faults == null ? null : faults.onConnection;
  }

  protected final boolean mayMeetFaults() {
    return stalls != null;
  }

  /** The final reply to the request that was written last has begun to arrive. */
  protected final void replying() throws Refusal {
    try {
      if (stalls != null) {
        stalls.replying();
      }
    } catch (IOException fault) {
      throw new Refusal(fault);
    }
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

  @Override
  final InputStream paced(InputStream body, long length) {
    return stalls == null ? body : stalls.paced(body, length);
  }

  private boolean use(@Nullable Socket socket) throws Refusal {
    try {
      return wire.use(socket);
    } catch (SocketException cut) {
      throw new Refusal(cut);
    }
  }

  private void send(@Nullable Socket socket, boolean fresh) throws Refusal, IllegalAccessException {
    countSend(fresh);
    if (socket != null && wantsCallSite()) {
      sampleCallSite(readTimeoutMillis(socket) > 0);
    }
    if (!fresh && socket != null && isAtMostOnce() && StaleSockets.closeIfStale(socket)) {
      sends.cannotArrive();
    }
    try {
      if (stalls != null) {
        stalls.sending(socket);
      }
    } catch (IOException fault) {
      throw new Refusal(fault);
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

  private Step stepAfter(int newStatus, @Nullable Throwable newError) throws Exception {
    status = newStatus;
    error = newError;
    ended = wire;
    wire.leave();
    Step step = judge();
    if (step == Step.WAIT) {
      // The response is kept until then: if the next attempt is refused, it is the answer.
      wire = newWire(this);
    }
    return await(step);
  }

  /** Goes through the attempts that faults answer, and tells whether a real one has begun. */
  private boolean goOn(Step first) throws Exception {
    Step step = first;
    while (step == Step.RUN) {
      if (ended != null) {
        discard();
        rewind();
        sends.nextAttempt();
      }
      IOException refusal = faults == null ? null : faults.refusal();
      made = faults == null || refusal != null ? null : faults.answer();
      injected = refusal != null || made != null;
      if (!injected) {
        wire.open();
        return true;
      }
      step = stepAfter(made == null ? NO_STATUS : made.status, refusal);
    }
    if (ended != null && wire != ended) {
      wire = ended;
      refuseIfCancelledInBackoff();
    }
    deliver(step);
    return false;
  }

  private void refuseIfCancelledInBackoff() throws Exception {
    IOException cancelled = status != NO_STATUS && isCancelled() ? cancelledInBackoff() : null;
    if (cancelled != null) {
      discard();
      throw new Refusal(cancelled);
    }
  }

  private void deliver(Step step) throws Exception {
    MadeResponse fallback =
        target.policies.fallback != null && takesFallback() ? fallbackAfter(step) : null;
    if (fallback != null) {
      discard();
      made = fallback;
      return;
    }
    if (step == Step.FAIL || (injected && error != null)) {
      IOException refusal =
          step == Step.FAIL
              ? Causes.replacing(error, error())
              : (IOException) requireNonNull(error);
      failing(refusal);
      throw new Refusal(refusal);
    }
    error = null;
    BodyGuard body = status == NO_STATUS || made != null ? null : pendingBody();
    if (body != null) {
      wire.keepOnlyTheSocketInUse();
      beginBody();
      body.activate();
    }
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
}
