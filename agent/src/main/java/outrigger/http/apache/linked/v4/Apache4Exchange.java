package outrigger.http.apache.linked.v4;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.ConnectException;
import java.net.Socket;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
import org.apache.http.HttpEntityEnclosingRequest;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.HttpResponse;
import org.apache.http.HttpVersion;
import org.apache.http.client.HttpClient;
import org.apache.http.client.RedirectException;
import org.apache.http.conn.ConnectionPoolTimeoutException;
import org.apache.http.conn.HttpHostConnectException;
import org.apache.http.entity.BasicHttpEntity;
import org.apache.http.message.BasicHttpResponse;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.hook.Refusal;
import outrigger.http.MadeResponse;
import outrigger.http.Target;
import outrigger.http.apache.ClassicExchange;
import outrigger.http.apache.ContextSnapshot;
import outrigger.support.Reflection;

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
  final boolean send(Object sent, @Nullable Socket socket) throws Refusal, IllegalAccessException {
    return send(((HttpRequest) sent).getRequestLine().getMethod(), socket);
  }

  /** What came of writing it. */
  final Object received(@Nullable Object returned, @Nullable Throwable thrown)
      throws IOException, Refusal {
    if (returned != null) {
      received(((HttpResponse) returned).getStatusLine().getStatusCode());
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

  /** From 4.3 on a client's responses can be closed, by an interface that older ones lack. */
  @Override
  protected final Object present(MadeResponse made) throws ReflectiveOperationException {
    HttpResponse plain = responseOf(made);
    String closeable = HttpClient.class.getPackage().getName() + ".methods.CloseableHttpResponse";
    try {
      Class<?> type = Class.forName(closeable);
      return Proxy.newProxyInstance(
          type.getClassLoader(),
          new Class<?>[] {type},
          (proxy, method, given) ->
              method.getName().equals("close") ? null : Reflection.forward(method, plain, given));
    } catch (ClassNotFoundException older) {
      return plain;
    }
  }

  @Override
  @SuppressWarnings("deprecation") // the only way before 4.3
  protected IOException unreachable(IOException cause) {
    return cause instanceof ConnectException
        ? new HttpHostConnectException(new HttpHost(address().host()), (ConnectException) cause)
        : cause;
  }

  @Override
  protected final @Nullable Object requestHeader(String name) {
    return valueOf(request.getFirstHeader(name));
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
    return valueOf(requireNonNull(response).getFirstHeader(name));
  }

  @Override
  protected Outcome outcomeOf(Throwable error) {
    if (error instanceof ConnectionPoolTimeoutException) {
      return Outcome.EXCUSED_FAILURE;
    }
    return error.getCause() instanceof RedirectException ? Outcome.SUCCESS : super.outcomeOf(error);
  }

  @Override
  protected final boolean answersOnConnection() {
    return true;
  }

  static HttpResponse responseOf(MadeResponse made) {
    HttpResponse response = new BasicHttpResponse(HttpVersion.HTTP_1_1, made.status, made.reason());
    made.headers.forEach(response::addHeader);
    if (made.hasBody()) {
      BasicHttpEntity entity = new BasicHttpEntity();
      entity.setContent(new ByteArrayInputStream(made.body()));
      entity.setContentLength(made.body().length);
      entity.setContentType(made.headers.get("Content-Type"));
      response.setEntity(entity);
    }
    return response;
  }

  private static @Nullable String valueOf(@Nullable Header header) {
    return header == null ? null : header.getValue();
  }
}
