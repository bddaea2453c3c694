package outrigger.http.urlconnection;

import static java.util.Objects.requireNonNull;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.engine.Outcome;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.http.BlockingExchange;
import outrigger.http.BodyGuard;
import outrigger.http.MadeResponse;
import outrigger.http.Target;
import outrigger.http.urlconnection.UrlConnectionHooks.Point;

/**
 * One call on an {@code HttpURLConnection}. The application makes it in steps: perhaps a connect,
 * perhaps a body, then the response. Between steps this must not refer to the connection, which is
 * its key in a weak map.
 */
final class UrlExchange extends BlockingExchange {
  /** The JDK's plain IOExceptions for a streamed body that the application got wrong. */
  private static final List<String> MISUSE_OF_UPLOAD =
      Arrays.asList(
          "insufficient data written",
          "too many bytes written",
          "Stream is closed",
          "Incomplete output stream");

  private final WeakConcurrentMap<HttpURLConnection, UrlExchange> exchanges;
  private volatile @Nullable HttpURLConnection connection;
  private Point step = Point.CONNECT;
  private boolean started;
  private boolean over;
  private String method = "GET";
  private boolean streaming;
  private boolean uploading;
  private boolean tunnelling;
  private @Nullable Snapshot snapshot;
  private @Nullable Object client;
  private @Nullable BodyGuard body;

  UrlExchange(Target target, WeakConcurrentMap<HttpURLConnection, UrlExchange> exchanges) {
    super(target);
    this.exchanges = exchanges;
  }

  /** Reserves the exchange for a step, unless it is over or another thread is in one. */
  synchronized boolean claim(HttpURLConnection of, Point next) {
    if (over || connection != null) {
      return false;
    }
    connection = of;
    step = next;
    return true;
  }

  boolean isWorkingOn(Object other) {
    return connection == other;
  }

  @Override
  public void enter() throws Exception {
    HttpURLConnection current = connection();
    method = current.getRequestMethod();
    if (step == Point.OUTPUT && method.equals("GET")) {
      method = "POST";
    }
    streaming = (Boolean) Internals.IS_STREAMING.require(current);
    uploading = Internals.STREAMING_OUTPUT.read(current) != null;
    snapshot = mayRetry() && !uploading ? new Snapshot(current) : null;
    if (started) {
      resume();
      return;
    }
    started = true;
    // An upload whose call has ended in a write error may still have an answer waiting.
    start(uploading ? Admission.EXEMPT : Admission.REQUIRED, 0);
    if (uploading) {
      sentEarlier(socketOf(Internals.CLIENT.read(current)));
    }
  }

  @Override
  protected @Nullable Object exitAttempt(@Nullable Object returned, @Nullable Throwable thrown)
      throws Exception {
    HttpURLConnection current = connection();
    if (step != Point.INPUT && thrown == null && tryPause()) {
      endStep();
      boolean blocks = streaming && returned instanceof OutputStream;
      return blocks
          ? new UploadGuard((OutputStream) requireNonNull(returned), current, this)
          : Then.PROCEED;
    }
    if (endAttempt(status(current, thrown), thrown)) {
      return Then.REPEAT;
    }
    if (skipsBody()) {
      return result();
    }
    end();
    return Then.PROCEED;
  }

  @Override
  protected @Nullable Object present(MadeResponse response) throws Exception {
    try {
      return Made.fill(connection(), response, step, method);
    } finally {
      end();
    }
  }

  /** A write to a stream that the application has already cannot end in a response. */
  @Override
  protected boolean takesFallback() {
    boolean mayYetPost =
        step == Point.CONNECT && method.equals("GET") && connection().getDoOutput();
    return !mayYetPost && (!uploading || step == Point.INPUT);
  }

  @Override
  protected @Nullable Object requestHeader(String name) throws ReflectiveOperationException {
    return Internals.FIND_VALUE.call(Internals.REQUESTS.require(connection()), name);
  }

  /** Inside the client's handling of a lost reply, so that it resends as it really would. */
  void readingHead(Object reader) throws Refusal, IllegalAccessException {
    if (mayMeetFaults()
        && reader == client
        && !tunnelling
        && isUnanswered()
        && Internals.awaitReply(reader)) {
      replying();
    }
  }

  void writing(Object writer, Object headers) throws Exception {
    tunnelling = Internals.isTunnelRequest(headers);
    if (connection == null || tunnelling) {
      return;
    }
    if (isUnanswered() && stopsResend()) {
      // Its resend after a write error. The flag that stops it would also drop a redirect's request
      // line.
      Internals.closeServer(writer);
      throw new Refusal(new IOException("Error writing to server"));
    }
    sending(socketOf(writer));
    client = writer;
    wire().onCut(new ClientAbort(writer));
    if (stopsResend()) {
      Internals.FAILED_ONCE.write(writer, true); // which stops its resend after a lost reply
    }
  }

  @Nullable Interception parsing(Object reader) {
    return reader == client && !tunnelling ? new Parse() : null;
  }

  void pooling(Object finished) {
    if (finished == client) {
      wire().release();
    }
  }

  synchronized void disconnect() {
    cancelCall();
    if (connection == null && !over) {
      over = true;
      drop();
    }
  }

  @Override
  public void abandon() {
    super.abandon();
    end();
  }

  @Override
  protected String method() {
    return method;
  }

  @Override
  protected boolean isReplayable() {
    return !streaming || !wasEverSent();
  }

  @Override
  protected @Nullable String responseHeader(String name) throws ReflectiveOperationException {
    return (String) Internals.FIND_VALUE.call(Internals.RESPONSES.require(connection()), name);
  }

  @Override
  protected @Nullable BodyGuard pendingBody() throws ReflectiveOperationException {
    HttpURLConnection current = connection();
    Object stream = Internals.INPUT_STREAM.read(current);
    if (body == null && stream != null && Internals.CLIENT.read(current) != null) {
      // Inside the JDK's stream, so that its error stream and its disconnect go through the guard.
      BodyGuard guard =
          new BodyGuard((InputStream) Internals.FILTERED.require(stream), length(), this);
      if (!guard.hasArrived()) {
        Internals.FILTERED.write(stream, guard);
        body = guard;
      }
    }
    return body;
  }

  @Override
  protected void discard() throws ReflectiveOperationException {
    Internals.discardResponse(connection());
    client = null;
  }

  @Override
  protected void rewind() throws ReflectiveOperationException {
    requireNonNull(snapshot).restore(connection());
  }

  @Override
  protected Outcome outcomeOf(Throwable error) {
    if (error instanceof HttpRetryException) {
      return Outcome.SUCCESS; // a redirect or a challenge that a streamed body cannot follow
    }
    boolean misuse =
        error instanceof ProtocolException || MISUSE_OF_UPLOAD.contains(error.getMessage());
    return misuse ? Outcome.CANCELLED : super.outcomeOf(error);
  }

  @Override
  protected @Nullable IOException cancelledInBackoff() {
    return null;
  }

  @Override
  protected void failing(IOException error) throws IllegalAccessException {
    // The header getters swallow errors and ask again. A failed connect may be tried again.
    if (step != Point.CONNECT) {
      Internals.remember(connection(), error);
    }
    end();
  }

  /** The JDK throws for a status from 400 up, and has the response all the same. */
  private static int status(HttpURLConnection connection, @Nullable Throwable thrown)
      throws IllegalAccessException {
    if (Internals.INPUT_STREAM.read(connection) == null) {
      boolean cached = thrown == null && Internals.CACHED_INPUT_STREAM.read(connection) != null;
      return cached ? HttpURLConnection.HTTP_OK : NO_STATUS;
    }
    int status = (Integer) Internals.RESPONSE_CODE.require(connection);
    return thrown == null || (status >= 400 && thrown instanceof IOException) ? status : NO_STATUS;
  }

  private long length() throws ReflectiveOperationException {
    return responseHeader("Transfer-Encoding") != null
        ? BodyGuard.UNKNOWN_LENGTH
        : BodyGuard.lengthOf(responseHeader("Content-Length"));
  }

  private static @Nullable Socket socketOf(@Nullable Object client) throws IllegalAccessException {
    return client == null ? null : (Socket) Internals.SOCKET.read(client);
  }

  private HttpURLConnection connection() {
    return requireNonNull(connection);
  }

  private synchronized void endStep() {
    connection = null;
    snapshot = null;
    if (isCancelled()) {
      disconnect(); // it came during the step
    }
  }

  private synchronized void end() {
    if (connection != null) {
      exchanges.remove(connection);
    }
    over = true;
    connection = null;
    snapshot = null;
  }

  private final class Parse implements Interception {
    @Override
    public Object exit(@Nullable Object returned, @Nullable Throwable thrown) {
      if (thrown == null) {
        answered(NO_STATUS);
      }
      return Then.PROCEED;
    }
  }

  /** Keeps a connection that was cut out of the JDK's pool. */
  private static final class ClientAbort implements Runnable {
    private final Object client;

    ClientAbort(Object client) {
      this.client = client;
    }

    @Override
    public void run() {
      Internals.closeServer(client);
    }
  }
}
