package outrigger.http.okhttp;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.SocketException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.engine.Outcome;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Observed;
import outrigger.hook.Refusal;
import outrigger.http.BlockingExchange;
import outrigger.http.BodyGuard;
import outrigger.http.HttpOutcomes;
import outrigger.http.MadeResponse;
import outrigger.http.Target;
import outrigger.http.okhttp.OkHttpHooks.Point;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;

/**
 * One call through OkHttp's loop of retries and redirects, which can run again as it does for an
 * interceptor that retries. The client's own cancel is for good, so a cut goes around it.
 */
final class OkHttpExchange extends BlockingExchange {
  private static final NamedField STATUS = new NamedField("code");
  private static final NamedField BODY = new NamedField("body");
  private static final NamedField CODEC_OF_BODY = new NamedField("this$0");
  private static final NamedMethod HEADER = new NamedMethod("header", String.class);
  private static final NamedMethod CLOSE = new NamedMethod("close");

  private final Object handle;
  private final Object chain;
  private final Object request;
  private final @Nullable Enqueued enqueued;
  private final SourceGuards guards;
  private OkHttpAbort abort;
  private boolean started;
  private @Nullable Object response;
  private @Nullable Throwable error;

  /** Of the request that was written last. */
  private int lastStatus = NO_STATUS;

  private @Nullable Object lastCodec;
  private @Nullable OkHttpStream lastStream;

  private @Nullable BodyGuard body;
  private boolean bodyEnded;

  /** Newer versions answer a failed write by trying to read, even if nothing was written. */
  private @Nullable Refusal failedSend;

  OkHttpExchange(
      Target target,
      Object handle,
      Object chain,
      Object request,
      @Nullable Enqueued enqueued,
      SourceGuards guards) {
    super(target);
    this.handle = handle;
    this.chain = chain;
    this.request = request;
    this.enqueued = enqueued;
    this.guards = guards;
    abort = new OkHttpAbort(handle, services());
  }

  @Override
  public void enter() throws Exception {
    if (!started) {
      started = true;
      start(Admission.REQUIRED, enqueued == null ? 0 : enqueued.takeTimeQueued());
    }
    if (!skipsBody()) {
      abort.arm(wire());
    }
  }

  @Override
  protected @Nullable Object exitAttempt(@Nullable Object returned, @Nullable Throwable thrown)
      throws Exception {
    response = returned;
    error = thrown;
    abort.callerIsBack();
    if (!endAttempt(returned == null ? NO_STATUS : (int) STATUS.readNumber(returned), thrown)) {
      return result();
    }
    abort.arm(wire());
    return Then.REPEAT;
  }

  /** The dispatcher runs the call again, which had given its thread back for a wait. */
  Interception goOn() throws Exception {
    if (takeUp() || skipsBody()) {
      return this;
    }
    if (error != null) {
      throw new Refusal(error);
    }
    return new Answer(response);
  }

  /** The dispatcher will not run it again, and has told the application so. */
  void forget() {
    abandon();
    Reflection.run(this::discard);
  }

  void onceDue(Runnable task) {
    whenDue(task);
  }

  @Nullable Interception intercept(Point point, Object self, @Nullable Object first)
      throws Exception {
    switch (point) {
      case SEND:
        return send(self);
      case READ_HEAD:
        if (failedSend != null) {
          throw failedSend;
        }
        return mayMeetFaults() && self == lastCodec ? this::headRead : null;
      case OPEN_BODY:
        lastStatus = (int) STATUS.readNumber(requireNonNull(first));
        answered(lastStatus);
        abort.answered();
        return this::bodyOpened;
      case END_BODY:
        if (CODEC_OF_BODY.read(self) == lastCodec) { // and not a tunnel's
          bodyEnded = true;
          wire().release();
          wire().onCut(abort);
        }
        return null;
      case RECOVER:
        boolean vetoed = wire().isCut() || stopsRecoveryFrom(first);
        return vetoed ? (recovers, thrown) -> thrown == null ? false : Then.PROCEED : null;
      case FOLLOW_UP:
        boolean resends = lastStatus == 408 || lastStatus == 503;
        return resends && stopsResendAfter(lastStatus) ? new Answer(null) : null;
      default:
        return self == handle && wire().isCut() ? new Answer(true) : null;
    }
  }

  /** Only an interceptor of the network can have used up a body that was never sent. */
  @Override
  protected boolean isReplayable() {
    return (Boolean)
        requireNonNull(
            Reflection.get(
                () ->
                    Requests.isReplayable(request)
                        || (!wasEverSent() && !Calls.hasNetworkInterceptors(handle))));
  }

  @Override
  protected @Nullable String responseHeader(String name) throws ReflectiveOperationException {
    return (String) HEADER.call(requireNonNull(response), name);
  }

  @Override
  protected @Nullable BodyGuard pendingBody() {
    boolean pending = body != null && !bodyEnded && !body.hasArrived();
    return pending && HttpOutcomes.allowsBody(method(), lastStatus) ? body : null;
  }

  /** The client gives a body 100 ms to end, so that its connection can be pooled. */
  @Override
  protected void discard() throws ReflectiveOperationException {
    Object kept = response == null ? null : BODY.read(response);
    response = null;
    body = null;
    try {
      if (kept != null) {
        CLOSE.call(kept);
      }
    } catch (InvocationTargetException ignored) {
      // It is closed as far as it can be.
    }
  }

  @Override
  protected void rewind() {
    abort = new OkHttpAbort(handle, services());
    lastStatus = NO_STATUS;
    failedSend = null;
  }

  @Override
  protected Object present(MadeResponse made) throws ReflectiveOperationException {
    return Responses.make(made, request);
  }

  @Override
  protected @Nullable Object requestHeader(String name) throws ReflectiveOperationException {
    return HEADER.call(request, name);
  }

  @Override
  protected int readTimeoutMillis(@Nullable Socket socket) throws IllegalAccessException {
    return Calls.readTimeoutMillis(handle, chain);
  }

  @Override
  protected void endEarly(InputStream source) throws IOException {
    Reflection.run(requireNonNull(lastStream)::spoil);
    throw new ProtocolException("unexpected end of stream");
  }

  @Override
  protected Outcome outcomeOf(Throwable thrown) {
    boolean loops =
        thrown instanceof ProtocolException
            && String.valueOf(thrown.getMessage()).startsWith("Too many follow-up");
    return loops ? Outcome.SUCCESS : super.outcomeOf(thrown);
  }

  @Override
  protected Object cancelHandle() {
    return handle;
  }

  @Override
  protected boolean isHandleCancelled() throws IllegalAccessException {
    return Calls.isCancelled(handle);
  }

  /**
   * The application's call timeout is a cancel to the client, and a failure like any other timeout.
   */
  @Override
  protected boolean hasGivenUp() throws IllegalAccessException {
    return isHandleCancelled() && !Calls.hasTimedOut(handle);
  }

  @Override
  protected IOException cancelledInBackoff() {
    return Calls.hasTimedOut(handle)
        ? new InterruptedIOException("timeout")
        : new IOException("Canceled");
  }

  @Override
  protected void beforeWait() throws Exception {
    if (enqueued != null && !isCancelled() && !Calls.hasInterceptors(handle)) {
      enqueued.giveThreadBack(this);
    }
  }

  /** Before anything is sent, and after a redirect, it tries the host's other addresses. */
  private boolean stopsRecoveryFrom(@Nullable Object failure) {
    if (String.valueOf(failure)
        .matches(".*\\.(ConnectionShutdownException|StreamResetException: .*REFUSED_STREAM)")) {
      wasTurnedAway();
    }
    boolean wasFollowed = lastStatus / 100 == 3 || lastStatus == 401 || lastStatus == 407;
    return (isUnanswered() || (isAtMostOnce() && !wasFollowed)) && stopsResend();
  }

  private @Nullable Interception send(Object codec) throws Exception {
    body = null;
    bodyEnded = false;
    lastCodec = codec;
    lastStatus = NO_STATUS;
    OkHttpAbort ofAttempt = abort;
    OkHttpStream stream = new OkHttpStream(codec);
    lastStream = stream;
    failedSend = null;
    try {
      sending(stream.isShared ? null : stream.socket, stream.use);
    } catch (Refusal refusal) {
      failedSend = refusal;
      throw refusal;
    }
    ofAttempt.sentOn(stream);
    // Older versions lose a cancel that comes before the stream is open.
    return stream.isShared ? new Observed(null, nothing -> ofAttempt.repeatIfDone()) : null;
  }

  private Object headRead(@Nullable Object head, @Nullable Throwable thrown) throws Exception {
    if (head != null && STATUS.readNumber(head) >= 200) {
      try {
        replying();
      } catch (Refusal fault) {
        if (fault.forApplication() instanceof SocketException && !wire().isCut()) {
          requireNonNull(lastStream).markBroken();
        }
        throw fault;
      }
    }
    return Then.PROCEED;
  }

  private Object bodyOpened(@Nullable Object opened, @Nullable Throwable thrown)
      throws ReflectiveOperationException {
    if (opened != null && !bodyEnded) {
      body = guards.guard(opened, this);
    }
    return Then.PROCEED;
  }
}
