package outrigger.http.reactor.linked;

import static java.util.Objects.requireNonNull;

import io.netty.handler.codec.http.HttpHeaders;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.hook.Interception;
import outrigger.http.AsyncExchange;
import outrigger.http.Attempt;
import outrigger.http.MadeResponse;
import outrigger.http.Target;
import outrigger.http.reactor.ReactorHooks;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.netty.Connection;
import reactor.netty.channel.AbortedException;
import reactor.util.context.Context;

/** One subscription to a request, which gives the connection once the response's head is there. */
final class ReactorExchange extends AsyncExchange {

  /** The headers of the request that was written last. */
  volatile @Nullable HttpHeaders headers;

  private final Mono<Connection> connect;
  private final CoreSubscriber<Connection> subscriber;
  private volatile @Nullable MonoSink<Connection> sink;
  private volatile boolean settled;
  private volatile boolean received;
  private volatile boolean sentBody;

  ReactorExchange(Target target, Mono<Connection> connect, CoreSubscriber<Connection> subscriber) {
    super(target);
    this.connect = connect;
    this.subscriber = subscriber;
  }

  Interception takeOver() {
    return startedBy(this::subscribe);
  }

  Context context() {
    return subscriber.currentContext();
  }

  void send(ReactorAttempt attempt) {
    connect.subscribe(attempt);
  }

  void noteBody(boolean sent) {
    sentBody |= sent;
  }

  void succeed(Connection connection) {
    settled = true;
    requireNonNull(sink).success(connection);
  }

  Connection make(MadeResponse made) throws ReflectiveOperationException {
    return MadeOperations.of(made, method(), address().path());
  }

  @Override
  protected @Nullable Object requestHeader(String name) {
    HttpHeaders sent = headers;
    return sent == null ? null : sent.get(name);
  }

  @Override
  protected Attempt newAttempt() {
    return new ReactorAttempt(this);
  }

  /** Every body is a publisher, which may be empty the second time. */
  @Override
  protected boolean isReplayable() {
    return !sentBody;
  }

  @Override
  protected Outcome outcomeOf(Throwable error) {
    String name = error.getClass().getName();
    if (name.contains(".PoolAcquire")) {
      return Outcome.EXCUSED_FAILURE;
    }
    boolean ofNetwork =
        error instanceof AbortedException
            || name.matches("io\\.netty\\.(handler\\.(timeout|ssl|codec\\.http2)|resolver)\\..*")
            || name.equals("io.netty.handler.codec.DecoderException");
    return ofNetwork ? Outcome.FAILURE : super.outcomeOf(error);
  }

  /** After the head, a failure reaches the application through the body. */
  @Override
  protected void fail(Throwable error) {
    if (!settled) {
      settled = true;
      requireNonNull(sink).error(error);
    }
  }

  private @Nullable Object subscribe() {
    Mono.create(this::begin).doOnNext(connection -> received = true).subscribe(subscriber);
    return null;
  }

  private void begin(MonoSink<Connection> made) {
    sink = made;
    made.onCancel(
        () -> {
          if (!received) {
            settled = true;
            cancel();
          }
        });
    try {
      if (!tryProceed()) {
        connect.subscribe(new Unprotected(made));
      }
    } catch (Exception refused) {
      made.error(refused);
    }
  }

  /**
   * Passes the client's answer on as it is. It counts as an attempt, so the hook lets it through.
   */
  private final class Unprotected extends BaseSubscriber<Connection>
      implements ReactorHooks.Events {
    private final MonoSink<Connection> to;

    Unprotected(MonoSink<Connection> to) {
      this.to = to;
    }

    @Override
    public Context currentContext() {
      return context();
    }

    @Override
    public @Nullable Interception intercept(
        ReactorHooks.Point point, Object self, @Nullable Object first) {
      return null;
    }

    @Override
    protected void hookOnNext(Connection connection) {
      to.success(connection);
    }

    @Override
    protected void hookOnError(Throwable error) {
      to.error(error);
    }
  }
}
