package outrigger.http.apache.linked.v5;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import org.apache.hc.client5.http.HttpRequestRetryStrategy;
import org.apache.hc.client5.http.RedirectException;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.client5.http.impl.classic.CloseableHttpResponse;
import org.apache.hc.client5.http.impl.classic.HttpRequestRetryExec;
import org.apache.hc.client5.http.impl.classic.RequestFailedException;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.concurrent.Cancellable;
import org.apache.hc.core5.concurrent.CancellableDependency;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ConnectionRequestTimeoutException;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.io.entity.BasicHttpEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.apache.hc.core5.util.TimeValue;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.hook.Instead;
import outrigger.hook.Interception;
import outrigger.http.MadeResponse;
import outrigger.http.Target;
import outrigger.http.apache.ClassicExchange;
import outrigger.http.apache.ClassicPoint;
import outrigger.http.apache.ResendVeto;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/**
 * One call on a classic client. The client is given an abort switch of the attempt's in place of
 * the request's own, which would stay thrown for good.
 */
final class Apache5Exchange extends ClassicExchange {
  private static final NamedField SWITCH = new NamedField("cancellableDependency");
  private static final NamedField CONTENT = new NamedField("content");

  private static final NamedMethod ADAPT = new NamedMethod("adapt", ClassicHttpResponse.class);

  private final ClassicHttpRequest request;

  /** The minimal client adds to the request's own headers, and then refuses to add them again. */
  private final Header @Nullable [] headers;

  private @Nullable ClassicHttpResponse response;
  private volatile boolean asksPool;

  Apache5Exchange(Target target, ClassicHttpRequest request) {
    super(target);
    this.request = request;
    headers = mayRetry() ? request.getHeaders() : null;
  }

  @Override
  public void enter() throws Exception {
    if (request instanceof CancellableDependency) {
      ((CancellableDependency) request).setDependency(new Switch(this));
    }
    super.enter();
  }

  @Override
  protected @Nullable Interception intercept(
      ClassicPoint point, Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    switch (point) {
      case ASK_POOL:
        asksPool = true;
        replaceSwitch(self);
        return null;
      case OWN_RETRIES:
        return withVeto(self, first);
      case OWN_BACKOFF:
        return self instanceof TimeValue ? new Instead(() -> sleep((TimeValue) self)) : null;
      default:
        Socket socket =
            second instanceof ManagedHttpClientConnection
                ? ((ManagedHttpClientConnection) second).getSocket()
                : null;
        boolean sends =
            first instanceof ClassicHttpRequest
                && send(((ClassicHttpRequest) first).getMethod(), socket);
        return sends ? answeredBy(this::received, Apache5Exchange::responseOf) : null;
    }
  }

  @Override
  protected int keep(Object returned) {
    response = (ClassicHttpResponse) returned;
    return response.getCode();
  }

  @Override
  protected @Nullable Object present(MadeResponse made) throws ReflectiveOperationException {
    return ADAPT.get(CloseableHttpResponse.class).invoke(null, responseOf(made));
  }

  @Override
  protected boolean answersOnConnection() {
    return true;
  }

  @Override
  protected IOException unreachable(IOException cause) {
    return Apache5Factory.unreachable(cause, address());
  }

  @Override
  protected @Nullable Object requestHeader(String name) {
    return Apache5Factory.valueOf(request, name);
  }

  @Override
  protected void release() throws IOException {
    if (response != null) {
      response.close();
    }
  }

  @Override
  protected void rewind() {
    response = null;
    request.setHeaders(requireNonNull(headers));
  }

  /**
   * An entity of unknown length may say that it repeats, and then write nothing the second time.
   */
  @Override
  protected boolean isReplayable() {
    HttpEntity entity = request.getEntity();
    return entity == null || (entity.isRepeatable() && entity.getContentLength() >= 0);
  }

  @Override
  protected @Nullable String responseHeader(String name) {
    return Apache5Factory.valueOf(requireNonNull(response), name);
  }

  @Override
  protected Outcome outcomeOf(Throwable error) {
    if (error instanceof ConnectionRequestTimeoutException) {
      return Outcome.EXCUSED_FAILURE;
    }
    if (error instanceof RequestFailedException) {
      return Outcome.CANCELLED;
    }
    return error.getCause() instanceof RedirectException ? Outcome.SUCCESS : super.outcomeOf(error);
  }

  @Override
  protected IOException cancelledInBackoff() {
    return new RequestFailedException("Request aborted");
  }

  private static ClassicHttpResponse responseOf(MadeResponse made) {
    ClassicHttpResponse plain = new BasicClassicHttpResponse(made.status, made.reason());
    plain.setVersion(HttpVersion.HTTP_1_1);
    made.headers.forEach(plain::addHeader);
    if (made.hasBody()) {
      byte[] body = made.body();
      plain.setEntity(
          new BasicHttpEntity(
              new ByteArrayInputStream(body),
              body.length,
              ContentType.parseLenient(made.headers.get("Content-Type"))));
    }
    return plain;
  }

  private void replaceSwitch(Object runtime) throws IllegalAccessException {
    Object own = request instanceof CancellableDependency ? request : null;
    if (runtime instanceof Cancellable && SWITCH.existsIn(runtime) && SWITCH.read(runtime) == own) {
      SWITCH.write(runtime, new Switch(runtime));
    }
  }

  private @Nullable Interception withVeto(Object retryStep, @Nullable Object arguments)
      throws IllegalAccessException {
    HttpRequestRetryStrategy strategy =
        ResendVeto.of(retryStep, HttpRequestRetryStrategy.class, this);
    if (strategy == null) {
      return null;
    }
    Object[] given = (Object[]) requireNonNull(arguments);
    return new Instead(
        () ->
            new HttpRequestRetryExec(strategy)
                .execute(
                    (ClassicHttpRequest) given[0],
                    (ExecChain.Scope) given[1],
                    (ExecChain) given[2]));
  }

  private @Nullable Object sleep(TimeValue time) throws InterruptedException {
    wire().sleep(time.toNanoseconds());
    return null;
  }

  private Object received(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    if (returned != null) {
      received(((ClassicHttpResponse) returned).getCode());
      HttpEntity entity = ((ClassicHttpResponse) returned).getEntity();
      if (entity != null && entity.isStreaming() && CONTENT.existsIn(entity)) {
        CONTENT.write(entity, guard(entity.getContent(), entity.getContentLength()));
      }
    }
    return Then.PROCEED;
  }

  private final class Switch implements CancellableDependency {
    /** What the client passes once it has a connection. Anything else is its wait for one. */
    private final Object runtime;

    Switch(Object runtime) {
      this.runtime = runtime;
    }

    @Override
    public void setDependency(Cancellable stage) {
      asksPool = false;
      if (stage == runtime) {
        hold(stage, stage::cancel);
      } else {
        awaitPool(stage::cancel);
      }
    }

    /** Version 5.0 would drop a lease that has already been granted. */
    @Override
    public boolean isCancelled() {
      return isAborted() && !asksPool;
    }

    @Override
    public boolean cancel() {
      abortByApplication();
      return true;
    }
  }
}
