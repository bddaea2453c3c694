package outrigger.http.jdk.linked;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.ResponseInfo;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow.Subscription;
import org.jspecify.annotations.Nullable;
import outrigger.http.Attempt;
import outrigger.http.Feed;
import outrigger.http.MadeResponse;
import outrigger.support.FieldPath;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;

/**
 * Stands between the client and the application's handler, which sees only the final response. A
 * response is held by asking for none of its body.
 */
final class JdkAttempt extends Attempt
    implements BodyHandler<Object>, BodySubscriber<Object>, Subscription {
  private static final NamedMethod CANCEL = new NamedMethod("cancel", IOException.class);
  private static final FieldPath CONNECTION = new FieldPath("exchange.exchImpl.connection");
  private static final NamedMethod TAKE_NO_MORE_STREAMS = new NamedMethod("setFinalStream");

  private final JdkExchange exchange;
  private final CompletableFuture<BodySubscriber<Object>> subscriber = new CompletableFuture<>();
  private volatile @Nullable Object clientsCall;
  private volatile @Nullable ResponseInfo head;
  private volatile @Nullable Subscription subscription;

  /**
   * The client's own stream asks for data before anybody reads, so its reads are guarded instead.
   */
  private volatile @Nullable InputStream stream;

  private volatile boolean subscribed;

  JdkAttempt(JdkExchange exchange) {
    super(exchange);
    this.exchange = exchange;
  }

  void startedAs(Object multiExchange) {
    clientsCall = multiExchange;
  }

  boolean stopsResend() {
    return !isRunning() || exchange.stopsResend();
  }

  BodySubscriber<Object> lastSubscriber() {
    return subscriber.isCompletedExceptionally() ? this : subscriber.getNow(this);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  protected void launch() throws Exception {
    exchange.send(this).whenComplete(this::clientEnded);
  }

  /** Once there is a response, only its subscription knows whether the connection is still ours. */
  @Override
  protected void abort() {
    Subscription ofBody = subscription;
    Object call = clientsCall;
    IOException aborted = new IOException("outrigger: the attempt has been aborted");
    if (ofBody != null) {
      ofBody.cancel();
    } else if (call != null && head == null) {
      Reflection.run(() -> CANCEL.call(call, aborted));
    }
    subscriber.completeExceptionally(aborted);
  }

  @Override
  protected void distrustConnection() {
    Reflection.run(
        () -> {
          Object connection = CONNECTION.read(requireNonNull(clientsCall));
          if (connection != null && connection.getClass().getName().endsWith(".Http2Connection")) {
            TAKE_NO_MORE_STREAMS.call(connection);
          }
        });
  }

  @Override
  protected @Nullable String header(String name) {
    return requireNonNull(head).headers().firstValue(name).orElse(null);
  }

  @Override
  protected void deliver() {
    BodySubscriber<Object> made = requireNonNull(exchange.handler().apply(head));
    if (feed() == null
        && made instanceof InputStream
        && made.getClass().getClassLoader() == BodyHandler.class.getClassLoader()) {
      stream = guard((InputStream) made);
    }
    subscriber.complete(made);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored")
  protected void play(MadeResponse made, Feed to) {
    apply(new MadeJdkResponse(made, exchange.given(), null));
    subscribeDownstream(this);
    to.add(ByteBuffer.wrap(made.body()));
    onComplete();
    subscriber
        .thenComposeAsync(this::bodyOf, exchange::execute)
        .thenApply(body -> new MadeJdkResponse(made, exchange.given(), body))
        .whenComplete(this::clientEnded);
  }

  @Override
  protected int push(ByteBuffer part) {
    int size = part.remaining();
    downstream().onNext(List.of(part));
    return size;
  }

  @Override
  protected long ownTimeout() {
    return exchange.given().timeout().map(time -> MILLISECONDS.toNanos(time.toMillis())).orElse(0L);
  }

  @Override
  protected long ownTimeoutInBody() {
    return 0;
  }

  @Override
  protected Throwable ownTimeoutError() {
    return new HttpTimeoutException("request timed out");
  }

  @Override
  protected Throwable cutShort() {
    return new IOException(
        "the body ended too soon", new EOFException("EOF reached while reading"));
  }

  @Override
  protected void breakBody(Throwable cause) {
    if (subscribed) {
      downstream().onError(cause);
    }
  }

  @Override
  public BodySubscriber<Object> apply(ResponseInfo info) {
    head = info;
    responded(info.statusCode());
    return this;
  }

  /**
   * An application's {@code getBody} may block until data has come, so a late one gets a thread.
   */
  @Override
  public CompletionStage<Object> getBody() {
    return subscriber.isDone()
        ? subscriber.thenCompose(this::bodyOf)
        : subscriber.thenComposeAsync(this::bodyOf, exchange::execute);
  }

  @Override
  public void onSubscribe(Subscription ofClient) {
    subscription = ofClient;
    if (isDropped()) {
      ofClient.cancel();
    }
    subscribeDownstream(ofClient);
    refill(ofClient);
  }

  @Override
  public void onNext(List<ByteBuffer> part) {
    Feed feed = feed();
    if (feed != null) {
      part.forEach(feed::add);
      refill(requireNonNull(subscription));
    } else if (stream != null) {
      downstream().onNext(part);
    } else if (body().beginPart()) {
      try {
        downstream().onNext(part);
      } finally {
        body().endPart();
      }
    }
  }

  @Override
  public void onError(Throwable error) {
    relay(
        () -> {
          if (stream != null || body().end(false)) {
            downstream().onError(error);
          }
        });
  }

  @Override
  public void onComplete() {
    relay(
        () -> {
          if (stream != null || body().end(true)) {
            downstream().onComplete();
          }
        });
  }

  @Override
  public void request(long parts) {
    body().request(parts);
    if (feed() == null) {
      requireNonNull(subscription).request(parts);
    }
  }

  @Override
  public void cancel() {
    body().release();
    Subscription ofClient = subscription;
    if (ofClient != null) {
      ofClient.cancel();
    }
  }

  private void subscribeDownstream(Subscription direct) {
    relay(
        () -> {
          subscribed = true;
          downstream().onSubscribe(stream != null ? direct : this);
        });
  }

  private void refill(Subscription ofClient) {
    Feed feed = feed();
    if (feed != null) {
      feed.whenHungry(() -> ofClient.request(1));
    }
  }

  private CompletionStage<Object> bodyOf(BodySubscriber<Object> made) {
    return stream != null ? CompletableFuture.completedFuture(stream) : made.getBody();
  }

  private BodySubscriber<Object> downstream() {
    return subscriber.join();
  }

  private void clientEnded(@Nullable Object response, @Nullable Throwable error) {
    if (error == null) {
      exchange.result.complete(response);
    } else {
      Throwable cause = error instanceof CompletionException ? error.getCause() : null;
      clientFailed(cause != null ? cause : error);
    }
  }
}
