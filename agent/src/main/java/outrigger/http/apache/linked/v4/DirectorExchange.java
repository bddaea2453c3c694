package outrigger.http.apache.linked.v4;

import java.io.IOException;
import java.net.Socket;
import org.apache.http.HttpRequest;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.conn.ConnectionReleaseTrigger;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.hook.Observed;
import outrigger.hook.Refusal;
import outrigger.http.Target;
import outrigger.http.apache.ClassicPoint;
import outrigger.support.FieldPath;

/** One call on a {@code DefaultHttpClient} or its kin. It must link against 4.0. */
@SuppressWarnings("deprecation")
final class DirectorExchange extends Apache4Exchange {
  /**
   * Optional throughout, since a connection of the application's own making is aborted all the
   * same.
   */
  private static final FieldPath SOCKET =
      new FieldPath("wrappedConnection|poolEntry?.conn?.socket?");

  private DirectorExchange(Target target, HttpRequest request, @Nullable HttpContext context) {
    super(target, request, context);
  }

  static Interception of(Target target, HttpRequest request, @Nullable HttpContext context) {
    return new DirectorExchange(target, request, context);
  }

  @Override
  protected @Nullable Interception intercept(
      ClassicPoint point, Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    if (point == ClassicPoint.ASK_POOL) {
      return new Observed(null, this::poolAsked);
    }
    if (point != ClassicPoint.SEND || !(first instanceof HttpRequest) || second == null) {
      return null;
    }
    if (second instanceof ConnectionReleaseTrigger) {
      hold(second, () -> abort((ConnectionReleaseTrigger) second));
    }
    Object socket = SOCKET.read(second);
    boolean tunnels;
    try {
      tunnels = !send(first, socket instanceof Socket ? (Socket) socket : null);
    } catch (Refusal cut) {
      keepFromOwnRetries(cut.forApplication());
      throw cut;
    }
    return tunnels ? null : answeredBy(this::sent, Apache4Exchange::responseOf);
  }

  @Override
  protected Object cancelHandle() {
    return request;
  }

  @Override
  protected boolean isHandleCancelled() {
    return request instanceof HttpRequestBase && ((HttpRequestBase) request).isAborted();
  }

  private void poolAsked(@Nullable Object wait) {
    if (wait instanceof org.apache.http.conn.ClientConnectionRequest) {
      awaitPool(((org.apache.http.conn.ClientConnectionRequest) wait)::abortRequest);
    }
  }

  private Object sent(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    keepFromOwnRetries(thrown);
    try {
      return received(returned, thrown);
    } catch (Refusal fault) {
      keepFromOwnRetries(fault.forApplication());
      throw fault;
    }
  }

  /** In 4.0 an abort from another thread does not free the connection's place in the pool. */
  private static void abort(ConnectionReleaseTrigger connection) {
    try {
      connection.abortConnection();
      connection.releaseConnection();
    } catch (IOException ignored) {
      // It is closed as far as it can be.
    }
  }
}
