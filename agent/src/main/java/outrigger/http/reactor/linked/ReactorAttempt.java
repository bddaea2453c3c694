package outrigger.http.reactor.linked;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.timeout.ReadTimeoutException;
import io.netty.handler.timeout.ReadTimeoutHandler;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscription;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Observed;
import outrigger.hook.Refusal;
import outrigger.http.Attempt;
import outrigger.http.Feed;
import outrigger.http.MadeResponse;
import outrigger.http.reactor.ReactorHooks.Events;
import outrigger.http.reactor.ReactorHooks.Point;
import outrigger.support.Modules;
import outrigger.support.NamedField;
import outrigger.support.Reflection;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.channel.ChannelOperations;
import reactor.netty.http.client.HttpClientRequest;
import reactor.netty.http.client.HttpClientResponse;
import reactor.netty.http.client.PrematureCloseException;
import reactor.util.context.Context;

/**
 * Subscribes to the request in the application's place. The client itself holds a body that nobody
 * wants yet.
 */
final class ReactorAttempt extends Attempt implements Events, CoreSubscriber<Connection> {
  private static final NamedField RESENDS = new NamedField("shouldRetry");
  private static final NamedField RESPONSE = new NamedField("responseState");

  private static final NamedField BODY = new NamedField("inbound");
  private static final NamedField HAS_ARRIVED = new NamedField("inboundDone");

  private static final NamedField TIMEOUT = new NamedField("responseTimeout");

  private final ReactorExchange exchange;
  private final Context context;
  private final AtomicReference<@Nullable ReactorBody> reader = new AtomicReference<>();
  private volatile @Nullable Subscription subscription;
  private volatile @Nullable Object handler;

  /** Of the request that was written last, with the channel that it then had. */
  private volatile @Nullable ChannelOperations<?, ?> operations;

  private volatile @Nullable Channel channel;
  private volatile long ownTimeout;
  private volatile boolean hasResponse;
  private volatile boolean waitsForPool;

  ReactorAttempt(ReactorExchange exchange) {
    super(exchange);
    this.exchange = exchange;
    context = exchange.context().put(Events.class, this);
  }

  @Override
  public @Nullable Interception intercept(Point point, Object self, @Nullable Object first)
      throws ReflectiveOperationException, Refusal {
    if (point == Point.READ_HEAD) {
      if (self == operations
          && lostReply(((HttpResponse) requireNonNull(first)).status().code()) != null) {
        throw new Refusal(reset((ChannelOperations<?, ?>) self));
      }
      return null;
    }
    if (point == Point.SEND) {
      return send(self, (ChannelOperations<?, ?>) requireNonNull(first));
    }
    if (point == Point.RECEIVE) {
      boolean ofResponse = self == operations && hasResponse;
      return ofResponse
          ? (flux, thrown) -> flux == null ? Interception.Then.PROCEED : guarded((Flux<?>) flux)
          : null;
    }
    waitsForPool = point == Point.ASK_POOL && operations == null;
    return null;
  }

  @Override
  protected void launch() {
    exchange.send(this);
  }

  /** From another thread, the client could pool the channel and only then close it. */
  @Override
  protected void abort() {
    Channel current = channel;
    try {
      if (current == null) {
        stopClient();
      } else {
        current.eventLoop().execute(this::stopClient);
      }
    } catch (RejectedExecutionException ignored) {
      // The client has been shut down, and its channels with it.
    }
  }

  @Override
  protected void distrustConnection() {
    Channel stream = channel;
    if (stream != null && stream.parent() != null) {
      Http2Connections.closeIfDead(stream.parent());
    }
  }

  @Override
  protected boolean waitsForPool() {
    return waitsForPool && operations == null;
  }

  @Override
  protected @Nullable String header(String name) {
    return ((HttpClientResponse) requireNonNull(operations)).responseHeaders().get(name);
  }

  @Override
  protected void deliver() {
    exchange.succeed(requireNonNull(operations));
  }

  @Override
  protected void play(MadeResponse made, Feed unused) throws ReflectiveOperationException {
    onNext(exchange.make(made));
  }

  @Override
  protected int push(ByteBuffer part) {
    int size = part.remaining();
    requireNonNull(reader.get()).push(new DefaultHttpContent(Unpooled.wrappedBuffer(part)));
    return size;
  }

  @Override
  protected long ownTimeout() {
    return ownTimeout;
  }

  @Override
  protected Throwable ownTimeoutError() {
    return ReadTimeoutException.INSTANCE;
  }

  @Override
  protected Throwable cutShort() {
    return (Throwable)
        requireNonNull(
            Reflection.get(
                () ->
                    Modules.accessible(
                            PrematureCloseException.class.getDeclaredConstructor(String.class))
                        .newInstance("Connection prematurely closed DURING response")));
  }

  @Override
  protected void breakBody(Throwable cause) {
    ReactorBody current = reader.get();
    if (current != null) {
      current.breakOff(cause);
    }
  }

  @Override
  public Context currentContext() {
    return context;
  }

  @Override
  public void onSubscribe(Subscription ofClient) {
    subscription = ofClient;
    ofClient.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(Connection connection) {
    operations = (ChannelOperations<?, ?>) connection;
    hasResponse = true;
    int status = ((HttpClientResponse) connection).status().code();
    noteBody();

    answered(status);
    responded(status);
    if (isDropped()) {
      abort();
    }
  }

  @Override
  public void onError(Throwable error) {
    noteBody();
    clientFailed(error);
  }

  @Override
  public void onComplete() {}

  /** Either closes the channel, which on HTTP/2 is only the stream. */
  private void stopClient() {
    Subscription current = subscription;
    if (hasResponse) {
      Reflection.run(this::discardBody);
    } else if (current != null) {
      current.cancel();
    }
  }

  /**
   * Once a body has arrived, its channel may be another call's, which older versions would close.
   */
  @SuppressWarnings("CheckReturnValue")
  private void discardBody() throws IllegalAccessException {
    Flux<?> parts = (Flux<?>) BODY.require(requireNonNull(operations));
    ReactorBody current = reader.get();
    if (!HAS_ARRIVED.isSet(parts)) {
      requireNonNull(operations).discard();
    } else if (current == null) {
      parts.subscribe(null, unwanted -> {});
    } else {
      current.drain();
    }
  }

  private @Nullable Interception send(Object sender, ChannelOperations<?, ?> next)
      throws IllegalAccessException {
    if (handler != null && handler != sender) {
      return null; // a call to a destination that is off, which has inherited this context
    }
    handler = sender;
    ChannelOperations<?, ?> previous = operations;
    if (previous != null && RESPONSE.read(previous) != null) {
      answered(((HttpClientResponse) previous).status().code()); // a redirect or a challenge
    }
    Channel opened = next.channel();
    if (mayMeetFaults()) {
      ownTimeout = timeoutOf(sender, opened);
    }
    try {
      sending(opened.parent() != null ? opened.parent() : opened);
    } catch (IOException aborted) {
      next.markPersistent(false);
      return new Answer(Mono.error(aborted));
    }
    operations = next;
    channel = opened;
    if (exchange.stopsResend()) {
      RESENDS.write(sender, false);
    }
    return new Observed(null, publisher -> noteBody());
  }

  /** Through the client's own listener, since some versions send the request again for that. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static IOException reset(ChannelOperations<?, ?> broken) {
    IOException reset = new IOException("Connection reset by peer");
    broken.markPersistent(false);
    broken.listener().onUncaughtException(broken, reset);
    broken.channel().close();
    return reset;
  }

  /** The shorter of the client's response timeout and one that is in the channel's pipeline. */
  private static long timeoutOf(Object sender, Channel opened) throws IllegalAccessException {
    Duration ofClient = (Duration) TIMEOUT.read(sender);
    ReadTimeoutHandler handler = opened.pipeline().get(ReadTimeoutHandler.class);
    long millis =
        LongStream.of(
                ofClient == null ? 0 : ofClient.toMillis(),
                handler == null ? 0 : handler.getReaderIdleTimeInMillis())
            .filter(each -> each > 0)
            .min()
            .orElse(0);
    return MILLISECONDS.toNanos(millis);
  }

  /** The headers tell of a body before any of it is asked for, and of none once that is certain. */
  private void noteBody() {
    HttpClientRequest request = (HttpClientRequest) operations;
    if (request != null) {
      HttpHeaders headers = request.requestHeaders();
      exchange.headers = headers;
      String length = headers.get("Content-Length");
      exchange.noteBody(
          headers.contains("Transfer-Encoding") || (length != null && !length.equals("0")));
    }
  }

  private Flux<?> guarded(Flux<?> parts) {
    return new Flux<Object>() {
      @Override
      public void subscribe(CoreSubscriber<? super Object> actual) {
        ReactorBody guard = new ReactorBody(actual, body(), feed());
        // The client refuses a second subscriber, which says nothing about the body.
        parts.subscribe(reader.compareAndSet(null, guard) ? guard : actual);
      }
    };
  }
}
