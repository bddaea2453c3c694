package outrigger.http.apache.linked.async4;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.http.Header;
import org.apache.http.HttpEntity;
import org.apache.http.HttpEntityEnclosingRequest;
import org.apache.http.HttpHost;
import org.apache.http.HttpMessage;
import org.apache.http.HttpRequest;
import org.apache.http.client.RedirectException;
import org.apache.http.client.methods.HttpExecutionAware;
import org.apache.http.concurrent.BasicFuture;
import org.apache.http.concurrent.FutureCallback;
import org.apache.http.nio.client.HttpAsyncClient;
import org.apache.http.nio.entity.NByteArrayEntity;
import org.apache.http.nio.protocol.HttpAsyncRequestProducer;
import org.apache.http.nio.protocol.HttpAsyncResponseConsumer;
import org.apache.http.protocol.BasicHttpContext;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.hook.Interception;
import outrigger.http.AsyncExchange;
import outrigger.http.Attempt;
import outrigger.http.Target;
import outrigger.http.apache.ContextSnapshot;
import outrigger.http.apache.Upload;
import outrigger.support.NamedField;
import outrigger.support.Reflection;

/** One call of HttpAsyncClient, with the application's producer, consumer and callback. */
final class Async4Exchange extends AsyncExchange {
  private static final NamedField OFFSET = new NamedField("off");

  final HttpHost host;
  final HttpRequest request;
  final HttpAsyncRequestProducer producer;
  final HttpAsyncResponseConsumer<?> consumer;
  final Upload upload = new Upload();

  private final HttpAsyncClient client;
  private final @Nullable HttpContext context;
  private final @Nullable ContextSnapshot before;
  private final BasicFuture<Object> result;
  private final AtomicBoolean closed = new AtomicBoolean();

  @SuppressWarnings("unchecked")
  Async4Exchange(
      Target target,
      HttpAsyncClient client,
      HttpHost host,
      HttpRequest request,
      @Nullable Object[] arguments) {
    super(target);
    this.client = client;
    this.host = host;
    this.request = request;
    producer = (HttpAsyncRequestProducer) requireNonNull(arguments[0]);
    consumer = (HttpAsyncResponseConsumer<?>) requireNonNull(arguments[1]);
    context = (HttpContext) arguments[2];
    before =
        context == null || !mayRetry()
            ? null
            : new ContextSnapshot(context::getAttribute, context::removeAttribute);
    result = new Result((FutureCallback<Object>) arguments[3]);
  }

  Interception takeOver() {
    listenForAbort();
    return returning(result);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the attempt is the callback
  void send(Async4Attempt attempt) throws IOException {
    if (upload.beginFor(attempt)) {
      producer.resetRequest();
    }
    if (before != null) {
      before.restore();
    }
    client.execute(new Async4Producer(this, attempt), attempt, context, attempt);
    listenForAbort(); // again, since the client has put its own in
  }

  /** The consumer has had the whole response. */
  void complete() {
    try {
      Exception error = consumer.getException();
      if (error == null) {
        result.completed(consumer.getResult());
      } else {
        result.failed(error);
      }
    } finally {
      close();
    }
  }

  void cancelResult() {
    result.cancel(true);
  }

  @Override
  protected Attempt newAttempt() {
    return new Async4Attempt(this);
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
    return entity == null
        || (producer.isRepeatable()
            && entity.getContentLength() >= 0
            && !upload.isHalfWritten()
            && !isSlice(entity));
  }

  @Override
  protected @Nullable Object requestHeader(String name) {
    return valueOf(request, name);
  }

  static @Nullable String valueOf(HttpMessage message, String name) {
    Header header = message.getFirstHeader(name);
    return header == null ? null : header.getValue();
  }

  HttpContext context() {
    return context != null ? context : new BasicHttpContext();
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
      if (result.isCancelled()) {
        consumer.cancel();
      } else {
        producer.failed(cause);
        consumer.failed(cause);
      }
    } finally {
      result.failed(cause);
      close();
    }
  }

  private void listenForAbort() {
    if (request instanceof HttpExecutionAware) {
      ((HttpExecutionAware) request).setCancellable(() -> result.cancel(true));
    }
  }

  /** The client's entity of a part of an array rewinds to the start of the array. */
  private static boolean isSlice(HttpEntity entity) {
    return entity instanceof NByteArrayEntity
        && !Long.valueOf(0).equals(Reflection.get(() -> OFFSET.readNumber(entity)));
  }

  private void close() {
    if (closed.compareAndSet(false, true)) {
      for (Closeable resource : Arrays.<Closeable>asList(producer, consumer)) {
        try {
          resource.close();
        } catch (IOException ignored) {
          // So does the client.
        }
      }
    }
  }

  private final class Result extends BasicFuture<Object> {
    Result(@Nullable FutureCallback<Object> callback) {
      super(callback);
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      boolean cancelled = super.cancel(mayInterrupt);
      if (cancelled) {
        Async4Exchange.this.cancel();
      }
      return cancelled;
    }
  }
}
