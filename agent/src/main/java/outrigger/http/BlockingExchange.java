package outrigger.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.engine.Abortable;
import outrigger.engine.Admission;
import outrigger.engine.Cause;
import outrigger.engine.Destination;
import outrigger.engine.Outcome;
import outrigger.engine.StagedCall;
import outrigger.engine.Step;
import outrigger.hook.Refusal;
import outrigger.net.Waits;
import outrigger.net.Wire;
import outrigger.support.Causes;
import outrigger.support.InternalErrors;

/**
 * One HTTP call on a blocking client. It drives the attempt loop from the enter and exit of a woven
 * method; a subclass only describes the request and the response, and discards an attempt.
 */
public abstract class BlockingExchange implements Abortable {
  protected static final int NO_STATUS = -1;

  final StagedCall call = new StagedCall(this);
  private final Destination destination;
  private final Policies policies;
  private final InternalErrors errors;
  private final Sends sends;
  private volatile Wire wire;

  protected BlockingExchange(Target target) {
    destination = target.destination;
    policies = target.policies;
    errors = target.errors;
    sends = new Sends(policies.retry, errors);
    wire = newWire();
  }

  /** The method that the application asked for, whatever a redirect has made of it. */
  protected abstract String method();

  /** Whether another attempt would write the request's body, if any, byte for byte. */
  protected abstract boolean isReplayable();

  /** A header of the response that the attempt gave. */
  protected abstract @Nullable String responseHeader(String name) throws Exception;

  /** The guard on that response's body, or null if nothing of the body is still to come. */
  protected abstract @Nullable BodyGuard pendingBody() throws Exception;

  /** Frees what the last attempt holds, without blocking. The application will not see it. */
  protected abstract void discard() throws Exception;

  /** Readies the client for the next attempt. */
  protected void rewind() throws Exception {}

  /** What an error that the agent did not cause says about the destination. */
  protected abstract Outcome outcomeOf(IOException error);

  /** Whether the attempt never got past a wait inside this JVM, such as for a pooled connection. */
  protected boolean waitedLocally() {
    return false;
  }

  /** The agent's own error is about to be thrown. */
  protected void failing(IOException error) throws Exception {}

  /** Admits the call and begins its first attempt. */
  protected final void start(Admission admission) throws Exception {
    Step step = call.start(destination, policies, admission);
    if (Waits.await(call, step) == Step.FAIL) {
      throw refusal(null);
    }
    wire.open();
  }

  /**
   * Ends the attempt, which gave a status or else an error.
   *
   * @return true if the next attempt has begun, false if the application gets what this one gave
   */
  protected final boolean endAttempt(int status, @Nullable Throwable error) throws Exception {
    Wire ended = wire;
    ended.leave();
    Step step = judge(status, error);
    if (step == Step.WAIT) {
      // The response is kept until then: if the next attempt is refused, it is the answer.
      wire = newWire();
      step = Waits.await(call, step);
    }
    if (step == Step.RUN) {
      discard();
      rewind();
      sends.nextAttempt();
      wire.open();
      return true;
    }
    wire = ended;
    if (step == Step.FAIL) {
      throw refusal(error);
    }
    BodyGuard body = status == NO_STATUS ? null : pendingBody();
    if (body != null) {
      ended.keepOnlyTheSocketInUse();
      call.beginBody(isEventStream());
      body.activate();
    }
    return false;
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
      throw refusal(null);
    }
    wire.open();
  }

  /** The application has dropped a paused attempt. If it only connected, that went well. */
  protected final void drop() {
    call.dropAttempt(sends.ever() ? Outcome.CANCELLED : Outcome.SUCCESS);
  }

  /** A request is about to be written to this socket. */
  protected final void sending(@Nullable Socket socket) throws Refusal {
    try {
      if (sends.begin(wire.use(socket))) {
        call.countResend();
      }
    } catch (SocketException cut) {
      throw new Refusal(cut);
    }
  }

  /**
   * The head of a response has arrived for the request that was written last.
   *
   * @param status may be {@link #NO_STATUS} in a client that never resends for a status
   */
  protected final void answered(int status) {
    sends.answered(HttpOutcomes.ofStatus(status) != Outcome.SUCCESS);
  }

  /** The nanoseconds that the attempt has left. */
  protected final long timeLeft() {
    return call.timeLeft();
  }

  protected final boolean wasEverSent() {
    return sends.ever();
  }

  /** Whether the client's own resend should be stopped, because the retry policy covers it. */
  protected final boolean replacesResend() {
    return sends.replacesResend(method(), isReplayable());
  }

  /** Whether the request that was written last has had no answer, so another would be a resend. */
  protected final boolean isUnanswered() {
    return sends.isUnanswered();
  }

  protected final boolean mayRetry() {
    return policies.retry != null;
  }

  /** The application has cancelled the call, from any thread. */
  protected final void cancelCall() {
    call.cancel();
  }

  protected final boolean isCancelled() {
    return call.isCancelled();
  }

  /** The application has let go of the response without going through its body. */
  protected final void releaseBody() {
    call.releaseBody();
  }

  protected final Wire wire() {
    return wire;
  }

  public void abandon() {
    wire.leave();
    call.abandon();
  }

  @Override
  public final Runnable expire() {
    return wire.expire();
  }

  /** Counts a bug that was met outside a woven method, and lets the call go on unprotected. */
  public final void contain(Throwable bug) {
    errors.report("guarding a body", bug);
    abandon();
  }

  final IOException error() {
    String sent = sends.ever() ? "the request had been sent" : "the request had not been sent";
    String message = call.explain() + "; " + sent;
    if (call.cause().isTimeout()) {
      return new SocketTimeoutException(message);
    }
    return call.cause() == Cause.CANCELLED
        ? new InterruptedIOException(message)
        : new ConnectException(message);
  }

  /**
   * Gives the next step, or {@link Step#DELIVER} for a success that its body has yet to confirm.
   */
  private Step judge(int status, @Nullable Throwable error) throws Exception {
    if (call.stopAlarm()) {
      // Whatever the client gave may have been cut short, a response's headers included.
      Outcome outcome = waitedLocally() ? Outcome.EXCUSED_FAILURE : Outcome.FAILURE;
      cutAndDiscard();
      return call.attemptTimedOut(outcome, sends.mayRepeatAfterError(method(), isReplayable()));
    }
    if (status == NO_STATUS) {
      return judgeError(error);
    }
    Outcome outcome = HttpOutcomes.ofStatus(status);
    if (status >= 400 && sends.mayRepeatAfter(status, method(), isReplayable())) {
      long wait = RetryAfter.nanos(responseHeader("Retry-After"), responseHeader("Date"));
      return call.attemptEndedRepeatably(outcome, wait);
    }
    return outcome == Outcome.SUCCESS && pendingBody() != null
        ? Step.DELIVER
        : call.attemptEnded(outcome);
  }

  private Step judgeError(@Nullable Throwable error) {
    boolean interrupted =
        Thread.currentThread().isInterrupted()
            && !(error instanceof SocketTimeoutException || error instanceof ConnectException);
    // A wire that is cut without this call's alarm was cut by that of a call around it.
    if (!(error instanceof IOException) || call.isCancelled() || wire.isCut() || interrupted) {
      return call.attemptEnded(Outcome.CANCELLED);
    }
    Outcome outcome = outcomeOf((IOException) error);
    boolean repeatable =
        (outcome == Outcome.FAILURE || outcome == Outcome.EXCUSED_FAILURE)
            && sends.mayRepeatAfterError(method(), isReplayable())
            && !HttpOutcomes.isCertificateError(error);
    return repeatable ? call.attemptEndedRepeatably(outcome, 0) : call.attemptEnded(outcome);
  }

  /** Does not wait for the helper thread: a client's own close may block until the cut is done. */
  private void cutAndDiscard() {
    try {
      wire.expire().run();
      discard();
    } catch (Exception | LinkageError bug) {
      // Not left to the dispatcher, which would hand over a response that may have been cut short.
      errors.report("discarding an attempt", bug);
      call.cancel();
    }
  }

  private boolean isEventStream() throws Exception {
    String type = responseHeader("Content-Type");
    String eventStream = "text/event-stream";
    return type != null && type.regionMatches(true, 0, eventStream, 0, eventStream.length());
  }

  private Refusal refusal(@Nullable Throwable original) throws Exception {
    IOException error = Causes.replacing(original, error());
    failing(error);
    return new Refusal(error);
  }

  private Wire newWire() {
    return new Wire(this, policies.limitsAttempts());
  }
}
