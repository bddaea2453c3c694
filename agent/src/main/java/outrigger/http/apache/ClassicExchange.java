package outrigger.http.apache;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.Socket;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.hook.Substitute;
import outrigger.http.BlockingExchange;
import outrigger.http.BodyGuard;
import outrigger.http.MadeResponse;
import outrigger.http.Target;

/**
 * One call on any of Apache's blocking clients. Each takes a connection from a pool, sends, and
 * leaves the connection with the response's body.
 */
public abstract class ClassicExchange extends BlockingExchange {
  /** Ends the attempt's wait for the pool, or closes the connection that it was given. */
  private volatile @Nullable Runnable abort;

  private volatile @Nullable Holding holding;
  private boolean waitsForPool;
  private boolean writeIsAnnounced;
  private boolean interruptedBeforeWait;
  private @Nullable BodyGuard body;

  protected ClassicExchange(Target target) {
    super(target);
  }

  /** Notes what the client's method has returned, and gives its status. */
  protected abstract int keep(Object returned);

  /** Lets go of that response, whose body has arrived, so that its connection is pooled. */
  protected abstract void release() throws IOException;

  /**
   * Handles a hook that was reached in this call. Another copy of the library may have reached it.
   */
  protected abstract @Nullable Interception intercept(
      ClassicPoint point, Object self, @Nullable Object first, @Nullable Object second)
      throws Exception;

  protected @Nullable Object argument(ClassicPoint point, @Nullable Object given) {
    return given;
  }

  @Override
  public void enter() throws Exception {
    start(Admission.REQUIRED, 0);
  }

  @Override
  protected final @Nullable Object exitAttempt(
      @Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    Throwable error = thrown instanceof Unretried ? thrown.getCause() : thrown;
    if (error instanceof InterruptedIOException
        && waitsForPool
        && wire().isCut()
        && !interruptedBeforeWait) {
      Thread.interrupted(); // the client takes a cancelled wait for an interrupt
    }
    if (endAttempt(returned == null ? NO_STATUS : keep(returned), error)) {
      return Then.REPEAT;
    }
    if (thrown instanceof Unretried && !skipsBody()) {
      throw new Refusal(requireNonNull(error));
    }
    return result();
  }

  /** The attempt has asked the pool for a connection. */
  protected final void awaitPool(Runnable cancel) {
    waitsForPool = true;
    interruptedBeforeWait = Thread.currentThread().isInterrupted();
    abortBy(cancel);
  }

  /** The attempt has a connection, which the client will release by a method of that handle. */
  protected final void hold(Object handle, Runnable close) {
    waitsForPool = false;
    holding = new Holding(handle, this, wire());
    abortBy(close);
  }

  /**
   * A request is about to be written. False for a tunnel's, after which the real one is to come.
   */
  protected final boolean send(String method, @Nullable Socket socket)
      throws Refusal, IllegalAccessException {
    writeIsAnnounced = true;
    if (method.equals("CONNECT")) {
      return false;
    }
    body = null;
    sending(socket);
    return true;
  }

  /**
   * Gives what takes part in a send: the reader of its response, which may not come from the
   * server.
   */
  protected final Interception answeredBy(
      Interception reader, Function<MadeResponse, Object> maker) {
    MadeResponse made = answerOnConnection();
    if (made == null) {
      return reader;
    }
    Object response = maker.apply(made);
    return new Substitute() {
      @Override
      public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
        reader.exit(response, null);
        return response;
      }
    };
  }

  /** The head of a response has been read. */
  protected final void received(int status) throws Refusal {
    if (status >= 200) {
      replying();
    }
    answered(status);
  }

  /** Guards a body as it comes off the connection, beneath decompression and pooling. */
  protected final InputStream guard(InputStream content, long length) {
    body = new BodyGuard(content, length, this);
    return body;
  }

  /**
   * Takes an error past the client's retry handler, if the agent makes the next attempt or none.
   */
  protected final void keepFromOwnRetries(@Nullable Object thrown) throws Refusal {
    if (thrown instanceof IOException && (wire().isCut() || stopsResend())) {
      throw new Refusal(new Unretried((IOException) thrown));
    }
  }

  /** The application's abort, where the client was made to pass it here. */
  protected final void abortByApplication() {
    cancelCall();
    Runnable current = abort;
    if (current != null) {
      current.run();
    }
  }

  protected final boolean isAborted() {
    return wire().isCut() || isCancelled();
  }

  protected final boolean hasAskedPool() {
    return abort != null;
  }

  /** Until just past the end of the attempt. */
  protected final long millisLeft() {
    return Math.max(0, NANOSECONDS.toMillis(timeLeft())) + 1;
  }

  @Override
  protected final @Nullable BodyGuard pendingBody() {
    return isHolding() && body != null && !body.hasArrived() ? body : null;
  }

  @Override
  protected void discard() {
    try {
      if (isHolding() && body != null && body.hasArrived() && !wire().isCut()) {
        release();
      }
    } catch (IOException ignored) {
      // The connection is closed below instead of being pooled.
    }
    if (isHolding()) {
      requireNonNull(abort).run();
    }
    abort = null;
    writeIsAnnounced = false;
    holding = null;
    body = null;
    waitsForPool = false;
  }

  @Override
  protected boolean waitedLocally() {
    return waitsForPool && !wire().usedNetwork();
  }

  final void writing() {
    if (!writeIsAnnounced) {
      sendingUnannounced();
    }
    writeIsAnnounced = false;
  }

  final void released(Holding ended) {
    if (ended == holding && body != null && body.isActive()) {
      releaseBody();
    }
  }

  private boolean isHolding() {
    Holding current = holding;
    return current != null && current.isHeld();
  }

  private void abortBy(Runnable next) {
    abort = next;
    wire().onCut(next);
    if (isCancelled()) {
      next.run();
    }
  }

  /** The clients clean up after an unchecked exception, and never ask their handler about it. */
  private static final class Unretried extends RuntimeException {
    Unretried(IOException cause) {
      super(null, cause, false, false);
    }
  }
}
