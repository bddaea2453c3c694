package outrigger.http.apache.linked.v5;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.hc.client5.http.RedirectException;
import org.apache.hc.client5.http.config.Configurable;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.core5.http.EntityDetails;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.message.BasicHttpRequest;
import org.apache.hc.core5.http.nio.DataStreamChannel;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.http.AsyncExchange;
import outrigger.http.Attempt;
import outrigger.http.Target;
import outrigger.http.apache.Upload;
import outrigger.support.Workers;

/** One asynchronous call. It lends the application's request to each attempt in turn. */
final class Async5Exchange extends AsyncExchange {
  final Async5Call given;

  private final HttpRequest request;
  private final @Nullable EntityDetails entity;
  private final Upload upload = new Upload();

  Async5Exchange(
      Target target, Async5Call given, HttpRequest request, @Nullable EntityDetails entity) {
    super(target);
    this.given = given;
    this.request = request;
    this.entity = entity;
  }

  Future<Object> send(Async5Attempt attempt) throws IOException {
    if (upload.beginFor(attempt)) {
      given.producer.releaseResources(); // which is how the client rewinds a body too
    }
    HttpRequest sent = request;
    if (given.isMinimal()) {
      sent = new RequestCopy(request);
      attempt.sendsUnchanged(sent, given.client.getClass().getName().endsWith("H2AsyncClient"));
    }
    return given.execute(new Lent(sent, attempt), attempt, attempt);
  }

  /** The client is done with the response that the application got. */
  void release() {
    given.consumer.releaseResources();
    given.producer.releaseResources();
  }

  @Override
  protected Attempt newAttempt() {
    return new Async5Attempt(this);
  }

  /** A body of unknown length may say that it repeats, and then write nothing the second time. */
  @Override
  protected boolean isReplayable() {
    return entity == null
        || (given.producer.isRepeatable()
            && entity.getContentLength() >= 0
            && !upload.isHalfWritten());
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
  protected Outcome outcomeOf(Throwable error) {
    if (error instanceof TimeoutException) {
      return Outcome.EXCUSED_FAILURE; // of the pool
    }
    return error instanceof RedirectException ? Outcome.SUCCESS : super.outcomeOf(error);
  }

  @Override
  protected void fail(Throwable error) {
    Exception cause =
        error instanceof Exception ? (Exception) error : new ExecutionException(error);
    upload.end();
    try {
      given.consumer.failed(cause);
    } finally {
      given.result.failed(cause);
      release();
    }
  }

  Workers workers() {
    return services().workers();
  }

  /** Only the whole call may fail the application's producer, or release one that has not begun. */
  private final class Lent extends Async5Producer {
    private final Async5Attempt attempt;

    Lent(HttpRequest sent, Async5Attempt attempt) {
      super(given.producer, sent, entity);
      this.attempt = attempt;
    }

    @Override
    public void produce(DataStreamChannel channel) throws IOException {
      attempt.bodyIsBeingSent();
      upload.produce(
          attempt, () -> super.produce(new WatchedChannel(channel, () -> upload.written(attempt))));
    }

    @Override
    public void failed(Exception error) {}

    @Override
    public void releaseResources() {
      upload.rewind(attempt, super::releaseResources);
    }
  }

  /** For the minimal clients, which add headers and then refuse to add them again. */
  private static final class RequestCopy extends BasicHttpRequest implements Configurable {
    private final @Nullable RequestConfig config;

    RequestCopy(HttpRequest request) {
      super(request.getMethod(), (String) null);
      config = request instanceof Configurable ? ((Configurable) request).getConfig() : null;
      setScheme(request.getScheme());
      setAuthority(request.getAuthority());
      setPath(request.getPath());
      setVersion(request.getVersion());
      setHeaders(request.getHeaders());
    }

    @Override
    public @Nullable RequestConfig getConfig() {
      return config;
    }
  }
}
