package outrigger.http;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import org.jspecify.annotations.Nullable;
import outrigger.config.FixedResponse;
import outrigger.config.match.Address;
import outrigger.config.match.PathShape;
import outrigger.engine.Abortable;
import outrigger.engine.Admission;
import outrigger.engine.Cause;
import outrigger.engine.Fallback;
import outrigger.engine.Outcome;
import outrigger.engine.StagedCall;
import outrigger.engine.Step;
import outrigger.engine.fault.Injector;
import outrigger.hook.Services;
import outrigger.net.Wire;
import outrigger.support.Log;
import outrigger.support.Marks;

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

  /** Null unless chaos is under way. */
  @Nullable HttpFaults faults;

  /** What the application gets, or is to get, in place of a real response. */
  @Nullable MadeResponse made;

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

  /** A header of the application's request. */
  protected abstract @Nullable Object requestHeader(String name)
      throws ReflectiveOperationException;

  /** The client's own error for a name that is unknown or a connect that is refused. */
  protected IOException unreachable(IOException fromNetwork) {
    return fromNetwork;
  }

  /** Whether a made response can stand on a connection from the client's pool. */
  protected boolean answersOnConnection() {
    return false;
  }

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

  /** Whether any of the client's own resends could be stopped. */
  public final boolean mayStopResends() {
    return mayRetry() || isAtMostOnce();
  }

  /** Whether the client's own resend after an error should be stopped. */
  public final boolean stopsResend() {
    return sends.replacesResend(method(), isReplayable())
        || (isAtMostOnce() && sends.mayHaveArrived());
  }

  /** Whether its resend after that status should be. */
  public final boolean stopsResendAfter(int status) {
    return isAtMostOnce() || sends.mayRepeatAfter(status, method(), isReplayable());
  }

  protected final boolean isAtMostOnce() {
    return target.policies.atMostOnce && HttpOutcomes.isRepeatedAsNew(method());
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
    Injector injector =
        admission == Admission.EXEMPT ? null : target.destination.faults.injector(target.policies);
    if (injector != null) {
      faults = new HttpFaults(injector, this, isLowerLayer);
    }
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
    if (status >= 400 && sends.mayRepeatAfter(status, method(), isReplayable())) {
      long wait = RetryAfter.nanos(header("Retry-After"), header("Date"));
      return call.attemptEndedRepeatably(outcome, wait);
    }
    return outcome == Outcome.SUCCESS && made == null && isBodyPending()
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

  /** Takes the call's last step, and gives what the application gets in place of its failure. */
  final @Nullable MadeResponse fallbackAfter(Step step) {
    FixedResponse fixed = Fallback.after(step, call, method());
    if (fixed == null) {
      return null;
    }
    MadeResponse answer = new MadeResponse(fixed, method());
    answer.headers.put("X-Outrigger-Fallback", "response");
    return answer;
  }

  final IOException noResponse(Throwable bug) {
    target.services.errors.report("making a response", bug);
    return new IOException("outrigger: no response could be made for this client");
  }

  /** Puts the faults for a body beneath its guard. */
  InputStream paced(InputStream body, long length) {
    return body;
  }

  /** The client has taken a body that is shorter than was announced for whole. */
  final void bodyFellShort(long received, long length) throws IOException {
    if (target.policies.verifiesLength) {
      throw new EOFException(
          Log.printable(
              "outrigger: "
                  + target.destination.name()
                  + ": verify-length: the body ended after "
                  + received
                  + " of "
                  + length
                  + " bytes; the request had been sent"));
    }
    if (faults != null) {
      faults.injector.note(Marks.SHORT_BODY, "");
    }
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

  private @Nullable String header(String name) throws Exception {
    return made != null ? made.headers.get(name) : responseHeader(name);
  }
}
