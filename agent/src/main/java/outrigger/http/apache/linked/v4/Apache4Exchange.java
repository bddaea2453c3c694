package outrigger.http.apache.linked.v4;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.Socket;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
import org.apache.http.HttpEntityEnclosingRequest;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.client.RedirectException;
import org.apache.http.conn.ConnectionPoolTimeoutException;
import org.apache.http.entity.BasicHttpEntity;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.hook.Refusal;
import outrigger.http.Target;
import outrigger.http.apache.ClassicExchange;
import outrigger.http.apache.ContextSnapshot;

/** The messages of version 4, whose clients all copy the request. It must link against 4.0. */
abstract class Apache4Exchange extends ClassicExchange {
  final HttpRequest request;

  private final @Nullable ContextSnapshot before;
  private @Nullable HttpResponse response;

  Apache4Exchange(Target target, HttpRequest request, @Nullable HttpContext context) {
    super(target);
    this.request = request;
    before =
        context == null || !mayRetry()
            ? null
            : new ContextSnapshot(context::getAttribute, context::removeAttribute);
  }

  /** That request is about to be written. False where it only opens a tunnel. */
  final boolean send(Object sent, @Nullable Socket socket) throws Refusal {
    return send(((HttpRequest) sent).getRequestLine().getMethod(), socket);
  }

  /** What came of writing it. */
  final Object received(@Nullable Object returned, @Nullable Throwable thrown) throws IOException {
    if (returned != null) {
      answered(((HttpResponse) returned).getStatusLine().getStatusCode());
      HttpEntity entity = ((HttpResponse) returned).getEntity();
      if (entity instanceof BasicHttpEntity && entity.isStreaming()) {
        ((BasicHttpEntity) entity)
            .setContent(guard(entity.getContent(), entity.getContentLength()));
      }
    }
    return Then.PROCEED;
  }

  @Override
  protected final int keep(Object returned) {
    response = (HttpResponse) returned;
    return response.getStatusLine().getStatusCode();
  }

  @Override
  protected final void release() throws IOException {
    HttpEntity entity = response == null ? null : response.getEntity();
    if (entity != null) {
      entity.getContent().close();
    }
  }

  @Override
  protected final void rewind() {
    response = null;
    if (before != null) {
      before.restore();
    }
  }

  /**
   * An entity of unknown length may say that it repeats, and then write nothing the second time.
   */
  @Override
  protected final boolean isReplayable() {
    HttpEntity entity =
        request instanceof HttpEntityEnclosingRequest
            ? ((HttpEntityEnclosingRequest) request).getEntity()
            : null;
    return entity == null || (entity.isRepeatable() && entity.getContentLength() >= 0);
  }

  @Override
  protected final @Nullable String responseHeader(String name) {
    Header header = requireNonNull(response).getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  @Override
  protected Outcome outcomeOf(Throwable error) {
    if (error instanceof ConnectionPoolTimeoutException) {
      return Outcome.EXCUSED_FAILURE;
    }
    return error.getCause() instanceof RedirectException ? Outcome.SUCCESS : super.outcomeOf(error);
  }
}
