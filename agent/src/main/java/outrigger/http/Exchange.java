package outrigger.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.config.match.PathShape;
import outrigger.engine.Abortable;
import outrigger.engine.Admission;
import outrigger.engine.Cause;
import outrigger.engine.Outcome;
import outrigger.engine.StagedCall;
import outrigger.engine.Step;
import outrigger.hook.Services;
import outrigger.net.Wire;

/**
 * One HTTP call, on any client. It turns what an attempt gave into the engine's terms; a subclass
 * only describes the request and the response.
 */
public abstract class Exchange implements Abortable {
  public static final int NO_STATUS = -1;

  final StagedCall call = new StagedCall(this);
  final Target target;
  final Sends sends;

  /** That of the attempt which is under way or comes next. */
  @SuppressWarnings("NullAway.Init") // set before the call starts
  volatile Wire wire;

  /** Whether it only carries, through a second client, the request of a call around it. */
  private final boolean isLowerLayer;

  Exchange(Target target) {
    this.target = target;
    Object owner = Wire.ownerOfThread();
    Exchange around = owner instanceof BlockingExchange ? (Exchange) owner : null;
    isLowerLayer = around != null && around.target.isSameRequestAs(target);
    if (around != null && (isLowerLayer || !HttpOutcomes.isSafe(target.method))) {
      around.sends.mayHaveMissedOne(); // an interceptor may be passing that request on
    }
    sends = new Sends(isLowerLayer ? null : target.policies.retry, target.services.errors);
  }

  /** The method that the application asked for, whatever a redirect has made of it. */
  protected String method() {
    return target.method;
  }

  /** Whether another attempt would write the request's body, if any, byte for byte. */
  protected abstract boolean isReplayable();

  /** A header of the response that the attempt gave. */
  protected abstract @Nullable String responseHeader(String name) throws Exception;

  /** What an error that the agent did not cause says about the destination. */
  protected Outcome outcomeOf(Throwable error) {
    return error instanceof IOException ? Outcome.FAILURE : Outcome.CANCELLED;
  }

  /** Whether the attempt never got past a wait inside this JVM, such as for a pooled connection. */
  protected boolean waitedLocally() {
    return false;
  }

  /** Whether the application has broken the call off in a way that only the client knows of. */
  protected boolean hasGivenUp() throws Exception {
    return false;
  }

  /** The exception that this client's users know for a timeout. */
  protected IOException timeout(String message) {
    return new SocketTimeoutException(message);
  }

  /** The nanoseconds that the attempt has left. */
  protected final long timeLeft() {
    return call.timeLeft();
  }

  protected final boolean wasEverSent() {
    return sends.ever();
  }

  /** Whether the request that was written last has had no answer, so another would be a resend. */
  protected final boolean isUnanswered() {
    return sends.isUnanswered();
  }

  public final boolean mayRetry() {
    return sends.mayRetry();
  }

  /** Whether the client's own resend after an error should be stopped, because retry covers it. */
  public final boolean replacesResend() {
    return sends.replacesResend(method(), isReplayable());
  }

  /** The same, for its resend after that status. */
  public final boolean replacesResendAfter(int status) {
    return sends.mayRepeatAfter(status, method(), isReplayable());
  }

  protected final boolean isCancelled() {
    return call.isCancelled();
  }

  protected final Services services() {
    return target.services;
  }

  /** Releases whatever the call holds, after a bug in the agent. */
  public void abandon() {
    wire.leave();
    call.abandon();
  }

  /** Counts a bug that was met outside a woven method, and lets the call go on unprotected. */
  public final void contain(Throwable bug) {
    target.services.errors.report("guarding a call", bug);
    abandon();
  }

  @Override
  public final Runnable expire() {
    return wire.expire();
  }

  @Override
  public final Address address() {
    return target.address;
  }

  @Override
  public final String request() {
    String path = PathShape.of(target.address.path());
    return target.method + " " + (path.isEmpty() ? "/" : path);
  }

  @Override
  public String phase() {
    if (waitedLocally()) {
      return "waiting for the pool";
    }
    return sends.isUnanswered() ? "waiting for the response" : "connecting";
  }

  /** Whether {@link #sampleCallSite} is due. */
  protected final boolean wantsCallSite() {
    return call.wantsCallSite();
  }

  /** To be called on the thread that made the call. */
  protected final void sampleCallSite(boolean hasOwnTimeout) {
    call.sampleCallSite(hasOwnTimeout);
  }

  /** Starts the call, which has already waited so many nanoseconds in a queue of the client's. */
  final Step admit(Admission admission, long waited) {
    return call.startAfter(
        waited, target.destination, target.policies, isLowerLayer ? Admission.EXEMPT : admission);
  }

  final void countSend(boolean onFreshConnection) {
    if (sends.begin(onFreshConnection)) {
      call.countResend();
    }
  }

  /** Whether the attempt's time is up, so that whatever it gave may have been cut short. */
  final boolean hasTimedOut() {
    return call.stopAlarm() || (waitedLocally() && call.timeLeft() <= 0);
  }

  /** What a timeout says about the destination. Ask before the attempt is discarded. */
  final Outcome outcomeOfTimeout() {
    return waitedLocally() || call.wasHurried() ? Outcome.EXCUSED_FAILURE : Outcome.FAILURE;
  }

  final Step judgeTimeout(Outcome outcome) {
    return call.attemptTimedOut(outcome, sends.mayRepeatAfterError(method(), isReplayable()));
  }

  /** Whether some of the response's body is still to come. */
  abstract boolean isBodyPending() throws Exception;

  /**
   * Gives the next step, or {@link Step#DELIVER} for a success that its body has yet to confirm.
   */
  final Step judgeStatus(int status) throws Exception {
    if (sends.noneInAttempt()) {
      return call.attemptEnded(Outcome.CANCELLED); // the client's cache has answered
    }
    Outcome outcome = HttpOutcomes.ofStatus(status);
    if (status >= 400 && replacesResendAfter(status)) {
      long wait = RetryAfter.nanos(responseHeader("Retry-After"), responseHeader("Date"));
      return call.attemptEndedRepeatably(outcome, wait);
    }
    return outcome == Outcome.SUCCESS && isBodyPending()
        ? Step.DELIVER
        : call.attemptEnded(outcome);
  }

  /** Takes null where the application has given up. */
  final Step judgeError(@Nullable Throwable error) {
    // A wire that is cut without this call's alarm was cut by that of a call around it.
    if (error == null || call.isCancelled() || wire.isCut()) {
      return call.attemptEnded(Outcome.CANCELLED);
    }
    Outcome outcome = outcomeOf(error);
    boolean repeatable =
        (outcome == Outcome.FAILURE || outcome == Outcome.EXCUSED_FAILURE)
            && sends.mayRepeatAfterError(method(), isReplayable())
            && !HttpOutcomes.isCertificateError(error);
    return repeatable ? call.attemptEndedRepeatably(outcome, 0) : call.attemptEnded(outcome);
  }

  /** The response goes to the application, with some of its body still to come. */
  final void beginBody() throws Exception {
    String type = responseHeader("Content-Type");
    String stream = "text/event-stream";
    call.beginBody(type != null && type.regionMatches(true, 0, stream, 0, stream.length()));
  }

  /** The agent's own error, for the engine's last word on the call. */
  final IOException error() {
    String message = call.explain() + "; the request " + sends.describe();
    if (call.cause().isTimeout()) {
      return timeout(message);
    }
    return call.cause() == Cause.CANCELLED
        ? new InterruptedIOException(message)
        : new ConnectException(message);
  }

  final Wire newWire(Object owner) {
    return new Wire(owner, target.policies.limitsAttempts());
  }
}
