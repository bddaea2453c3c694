package outrigger.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import outrigger.engine.fault.Pace;
import outrigger.net.Wire;
import outrigger.support.Workers;

/**
 * One attempt of an {@link AsyncExchange}. A subclass makes the client's call, and reports what its
 * callbacks say, from any thread. Whatever comes after the attempt was dropped is ignored.
 */
public abstract class Attempt extends AsyncClient {
  /** Something that the client has said about the response, to be passed to the application. */
  public interface Signal {
    void pass() throws Exception;
  }

  private enum State {
    RUNNING,
    /** It has a response or an error, and the application has not heard of it. */
    ENDED,
    HANDED_OVER,
    DROPPED
  }

  final Wire wire;
  int status = Exchange.NO_STATUS;
  @Nullable Throwable error;

  private final AsyncExchange exchange;
  private final Backlog backlog = new Backlog();
  private final PushedBody body;
  private final AtomicBoolean onWire = new AtomicBoolean();
  private volatile State state = State.RUNNING;
  private volatile @Nullable ConnectionUse connection;
  private volatile boolean pulled;
  private volatile @Nullable AttemptFaults faults;
  private volatile @Nullable Feed feed;
  @Nullable MadeResponse made;

  /** It goes on from one that hung, and so has passed the faults that come before that. */
  boolean resumesHung;

  protected Attempt(AsyncExchange exchange) {
    this.exchange = exchange;
    wire = exchange.newWire(this);
    body = new PushedBody(exchange.call, this::breakOffSoon);
  }

  /** Whether the response announces a body. */
  protected boolean hasBody() {
    return HttpOutcomes.allowsBody(exchange.method(), status)
        && !"0".equals(header("Content-Length"));
  }

  /**
   * A request is about to be written on that connection.
   *
   * @throws IOException if it must not be: another attempt may have been made as if it never was
   */
  public final synchronized void sending(Object onConnection) throws IOException {
    mayHang();
    refuseIfOver();
    wire.use(null);
    ConnectionUse use = new ConnectionUse(onConnection);
    connection = use;
    exchange.countSend(use.isFirst);
  }

  /** The request is about to pass a point from which it cannot be kept from being written. */
  public final synchronized void committing() throws IOException {
    mayHang();
    refuseIfOver();
    exchange.sends.mayHaveMissedOne();
  }

  /** The request is about to be written, and can still be held back at no cost to other calls. */
  public final synchronized void mayHang() throws IOException {
    if (faults != null && isRunning() && faults.beginsToHang()) {
      refuseIfOver();
    }
  }

  /** A head has arrived. Gives the error that the client is to meet in its place, if any. */
  public final synchronized @Nullable IOException lostReply(int code) {
    boolean isReply = code >= 200 && isRunning() && exchange.isUnanswered();
    return isReply && faults != null ? faults.lostReply() : null;
  }

  /** The head of a response has arrived, which the client may yet answer by itself. */
  public final synchronized void answered(int code) {
    ConnectionUse use = connection;
    if (state == State.RUNNING && use != null) {
      use.answered();
      exchange.sends.answered(code);
    }
  }

  /** The client has a response for the application. */
  protected final void responded(int code) {
    AttemptFaults met = faults;
    if (met == null || made != null || !isRunning()) {
      end(code, null);
      return;
    }
    Pace pace = met.pace(BodyGuard.lengthOf(header("Content-Length")));
    feed = pace == null ? null : new Feed(this, exchange, pace);
    met.afterDelay(() -> end(code, null));
  }

  /** The client's call has failed, before its response or within the body. */
  protected final void clientFailed(Throwable cause) {
    if (!hangs() && !end(Exchange.NO_STATUS, cause)) {
      relay(
          () -> {
            if (body.end(false)) {
              exchange.tell(cause);
            }
          });
    }
  }

  /** Passes the signal on now, or when the response is handed over, or never. */
  protected final void relay(Signal signal) {
    Feed queue = feed;
    if (queue != null) {
      queue.add(signal);
    } else if (!backlog.keeps(signal)) {
      passOn(signal);
    }
  }

  /** Whether its response is one that the agent has made. */
  protected final boolean isMade() {
    return made != null;
  }

  protected final boolean mayMeetFaults() {
    return faults != null;
  }

  /** Where there is one, the body goes to it, and it to {@link #push}. */
  protected final @Nullable Feed feed() {
    return feed;
  }

  /** Whether signals go straight to the application. */
  protected final boolean isRelaying() {
    return backlog.isOpen();
  }

  protected final boolean isRunning() {
    return isUndecided() && !hangs();
  }

  public final boolean isDropped() {
    return state == State.DROPPED;
  }

  protected final PushedBody body() {
    return body;
  }

  /** Guards a body that the application reads from a stream, in place of {@link #body}. */
  protected final InputStream guard(InputStream stream) {
    pulled = true;
    if (!hasBody()) {
      return stream;
    }
    BodyGuard guard = new BodyGuard(stream, BodyGuard.lengthOf(header("Content-Length")), exchange);
    guard.activate();
    return guard;
  }

  /** Runs some of the client's code such that a cut ends its name lookups. */
  public final void onWire(Runnable work) {
    if (!onWire.compareAndSet(false, true)) {
      work.run(); // the launch has it open, and a wire serves one thread at a time
      return;
    }
    wire.openApart();
    try {
      work.run();
    } finally {
      leaveWire();
    }
  }

  /** Whether a name was looked up or a socket connected on that wire. */
  protected final boolean usedNetwork() {
    return wire.usedNetwork();
  }

  final void start() throws Exception {
    // Not on the watchdog's helpers: an abort frees a connection, and the client may then run
    // another call.
    wire.onCut(() -> exchange.execute(this::cut));
    faults = exchange.faults == null ? null : new AttemptFaults(exchange.faults, this, exchange);
    if (isRunning() && (faults == null || resumesHung || faults.allowsLaunch())) {
      onWire.set(true);
      wire.open();
      try {
        launch();
      } catch (IOException e) {
        if (!hangs()) {
          throw e;
        }
      } finally {
        leaveWire();
      }
    }
    if (isDropped()) {
      abort(); // again, now that there is something to abort
    }
  }

  /** Takes that for what the dependency has answered. */
  final void answerWith(MadeResponse response) {
    Feed filled = new Feed(this, exchange, null);
    made = response;
    feed = filled;
    try {
      play(response, filled);
    } catch (Exception | LinkageError bug) {
      clientFailed(exchange.noResponse(bug));
    }
  }

  /** Readies it for an answer that comes after the call has been judged. */
  final void standIn(int code) {
    status = code;
    state = State.ENDED;
  }

  /** Ends one that hangs without a verdict. False if it has had one. */
  final synchronized boolean withdraw() {
    boolean undecided = isUndecided();
    if (undecided) {
      state = State.ENDED;
    }
    return undecided;
  }

  final boolean isUndecided() {
    return state == State.RUNNING;
  }

  final boolean hangs() {
    AttemptFaults met = faults;
    return met != null && met.hangs();
  }

  final void breakByFault(Throwable cause) {
    if (body.end(false)) {
      breakOff(cause, false);
    }
  }

  /** False if it had ended before. With neither a status nor an error, it was given up. */
  final boolean end(int code, @Nullable Throwable cause) {
    synchronized (this) {
      if (state != State.RUNNING) {
        return false;
      }
      status = code;
      error = cause;
      state = State.ENDED;
    }
    exchange.attemptEnded(this);
    return true;
  }

  final void handOver() {
    state = State.HANDED_OVER;
    passOn(
        () -> {
          if (made == null && hasBody()) {
            exchange.beginBody();
            body.begin();
          }
          deliver();
          backlog.open();
          if (feed != null) {
            feed.open();
          }
        });
    if (exchange.abortsOnCancel) {
      stop(); // it may have come when there was neither an attempt to end nor a body
    }
  }

  /** Drops it for the application's cancel. One that is held ends with the backoff. */
  final void stop() {
    if (!end(Exchange.NO_STATUS, null) && (body.giveUp() || (feed != null && feed.hasMore()))) {
      breakOff(exchange.cancellation(), false);
    }
  }

  final void drop(boolean timedOut) {
    if (state != State.DROPPED) {
      state = State.DROPPED;
      backlog.drop();
      abortSafely(timedOut);
    }
  }

  private void leaveWire() {
    wire.leave();
    onWire.set(false);
  }

  private void refuseIfOver() throws IOException {
    if (!isRunning()) {
      throw new InterruptedIOException("outrigger: the attempt has been aborted");
    }
  }

  /** The application's code may throw, and the client would then end the call with that. */
  final void passOn(Signal signal) {
    try {
      signal.pass();
    } catch (Exception | Error thrown) {
      body.giveUp();
      breakOff(thrown, false);
    }
  }

  private void cut() {
    if (end(Exchange.NO_STATUS, null) || state != State.HANDED_OVER) {
      return;
    }
    if (pulled) {
      breakOff(exchange.error(), true);
    } else {
      body.interrupt();
    }
  }

  private void breakOffSoon() {
    IOException timeout = exchange.error();
    exchange.execute(() -> breakOff(timeout, true));
  }

  private void breakOff(Throwable cause, boolean timedOut) {
    drop(timedOut);
    try {
      Workers.callBack(() -> breakBody(cause));
    } finally {
      exchange.tell(cause);
    }
  }

  private void abortSafely(boolean timedOut) {
    try {
      ConnectionUse use = connection;
      if (timedOut && use != null && use.metSilence()) {
        distrustConnection();
      }
      abort();
    } catch (RuntimeException | LinkageError bug) {
      exchange.services().errors.report("aborting an attempt", bug);
    }
  }
}
