package outrigger.http.apache4.linked;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.net.Socket;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
import org.apache.http.HttpEntityEnclosingRequest;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.client.RedirectException;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpExecutionAware;
import org.apache.http.concurrent.Cancellable;
import org.apache.http.conn.ConnectionPoolTimeoutException;
import org.apache.http.conn.ConnectionReleaseTrigger;
import org.apache.http.conn.ConnectionRequest;
import org.apache.http.conn.ManagedHttpClientConnection;
import org.apache.http.entity.BasicHttpEntity;
import org.apache.http.impl.execchain.RequestAbortedException;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Admission;
import outrigger.engine.Outcome;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.http.BlockingExchange;
import outrigger.http.BodyGuard;
import outrigger.http.Target;
import outrigger.http.apache4.Apache4Events;
import outrigger.http.apache4.Leases;
import outrigger.net.Wire;

/**
 * One call through {@code doExecute}, which copies the request and so can simply run again. The
 * client is given this in place of the request's own abort switch, which would stay thrown for
 * good.
 */
final class Apache4Exchange extends BlockingExchange
    implements Interception, Apache4Events, HttpExecutionAware, Cancellable {
  private final HttpRequest request;
  private final String method;
  private final Leases leases;

  /** The pool wait or the leased connection of the attempt. */
  private volatile @Nullable Cancellable stage;

  private volatile boolean leased;
  private boolean interruptedBeforeWait;
  private @Nullable CloseableHttpResponse response;
  private @Nullable BodyGuard body;

  Apache4Exchange(Target target, HttpRequest request, String method, Leases leases) {
    super(target);
    this.request = request;
    this.method = method;
    this.leases = leases;
  }

  @Override
  public void enter() throws Exception {
    if (request instanceof HttpExecutionAware) {
      ((HttpExecutionAware) request).setCancellable(this);
    }
    start(Admission.REQUIRED);
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    response = thrown == null ? (CloseableHttpResponse) returned : null;
    boolean cutWait = waitedLocally() && wire().isCut() && !interruptedBeforeWait;
    if (cutWait && thrown != null && thrown.getCause() instanceof InterruptedException) {
      Thread.interrupted(); // the client takes a cancelled pool wait for an interrupt
    }
    int status = response == null ? NO_STATUS : response.getStatusLine().getStatusCode();
    if (endAttempt(status, thrown)) {
      return Then.REPEAT;
    }
    if (response != null && isCancelled()) {
      // An abort during the backoff has closed the response that was being kept.
      throw new Refusal(new RequestAbortedException("Request aborted"));
    }
    return Then.PROCEED;
  }

  @Override
  public boolean owns(@Nullable Object control) {
    return control == null
        ? !(request instanceof HttpExecutionAware)
        : control == request || control instanceof RetryControl;
  }

  @Override
  public Object retryControl() {
    return new RetryControl();
  }

  @Override
  public Object executionControl() {
    return this;
  }

  @Override
  public @Nullable Interception send(Object sent, Object connection) throws Refusal {
    if (((HttpRequest) sent).getRequestLine().getMethod().equals("CONNECT")) {
      return null; // a tunnel through a proxy: the request is still to come
    }
    body = null;
    sending(socketOf(connection));
    return new Send();
  }

  @Override
  public long millisLeft() {
    return Math.max(0, NANOSECONDS.toMillis(timeLeft()) + 1);
  }

  @Override
  public void released(Wire ofLease) {
    if (ofLease == wire()) {
      leased = false;
      if (body != null && body.isActive()) {
        releaseBody();
      }
    }
  }

  @Override
  public boolean isAborted() {
    return wire().isCut()
        || isCancelled()
        || (request instanceof HttpExecutionAware && ((HttpExecutionAware) request).isAborted());
  }

  @Override
  public void setCancellable(Cancellable next) {
    stage = next;
    if (next instanceof ConnectionRequest) {
      interruptedBeforeWait = Thread.currentThread().isInterrupted();
    } else {
      leases.add(next, wire());
      leased = true;
    }
    wire().onCut(next::cancel);
    if (isCancelled()) {
      next.cancel();
    }
  }

  /** The application's {@code abort}. */
  @Override
  public boolean cancel() {
    cancelCall();
    Cancellable current = stage;
    return current != null && current.cancel();
  }

  @Override
  protected String method() {
    return method;
  }

  /**
   * An entity of unknown length may say that it repeats, and then write nothing the second time.
   */
  @Override
  protected boolean isReplayable() {
    HttpEntity entity =
        request instanceof HttpEntityEnclosingRequest
            ? ((HttpEntityEnclosingRequest) request).getEntity()
            : null;
    return entity == null || (entity.isRepeatable() && entity.getContentLength() >= 0);
  }

  @Override
  protected @Nullable String responseHeader(String name) {
    Header header = requireNonNull(response).getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  @Override
  protected @Nullable BodyGuard pendingBody() {
    return leased && body != null && !body.hasArrived() ? body : null;
  }

  @Override
  protected void discard() {
    Cancellable holder = stage;
    try {
      if (holder instanceof ConnectionReleaseTrigger
          && body != null
          && body.hasArrived()
          && !wire().isCut()) {
        body.close();
        ((ConnectionReleaseTrigger) holder).releaseConnection();
      }
    } catch (IOException ignored) {
      // The connection is closed below instead of being pooled.
    }
    if (holder != null) {
      holder.cancel();
    }
    stage = null;
    leased = false;
    response = null;
    body = null;
  }

  @Override
  protected Outcome outcomeOf(IOException error) {
    if (error instanceof RequestAbortedException) {
      return Outcome.CANCELLED;
    }
    if (error instanceof ConnectionPoolTimeoutException) {
      return Outcome.EXCUSED_FAILURE;
    }
    return error.getCause() instanceof RedirectException ? Outcome.SUCCESS : Outcome.FAILURE;
  }

  @Override
  protected boolean waitedLocally() {
    return stage instanceof ConnectionRequest;
  }

  private static @Nullable Socket socketOf(Object connection) {
    try {
      return connection instanceof ManagedHttpClientConnection
          ? ((ManagedHttpClientConnection) connection).getSocket()
          : null;
    } catch (IllegalStateException shutDown) {
      return null; // it was aborted just now, which the client is about to find out
    }
  }

  /** Guards the body as it comes off the connection, beneath decompression and pooling. */
  private final class Send implements Interception {
    @Override
    public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws IOException {
      if (returned == null) {
        return Then.PROCEED;
      }
      answered(((HttpResponse) returned).getStatusLine().getStatusCode());
      HttpEntity entity = ((HttpResponse) returned).getEntity();
      if (entity instanceof BasicHttpEntity && entity.isStreaming()) {
        body = new BodyGuard(entity.getContent(), entity.getContentLength(), Apache4Exchange.this);
        ((BasicHttpEntity) entity).setContent(body);
      }
      return Then.PROCEED;
    }
  }

  /** The client's retry step lets an error through, unasked, if the request counts as aborted. */
  private final class RetryControl implements HttpExecutionAware {
    @Override
    public boolean isAborted() {
      boolean ofThisCall = Wire.ownerOfThread() == Apache4Exchange.this;
      return ofThisCall
          && (Apache4Exchange.this.isAborted() || (stage != null && replacesResend()));
    }

    @Override
    public void setCancellable(Cancellable next) {
      // Only a cache's revalidation in the background gets here, and that is not this call.
    }
  }
}
