package outrigger.http.jdk.linked;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.ConnectException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.PushPromiseHandler;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Outcome;
import outrigger.hook.Interception;
import outrigger.http.AsyncExchange;
import outrigger.http.Attempt;
import outrigger.http.Target;
import outrigger.net.Wire;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;

/** One call through the private {@code sendAsync}, for whose result {@code send} waits. */
final class JdkExchange extends AsyncExchange {
  private static final NamedMethod SEND =
      new NamedMethod(
          "sendAsync",
          HttpRequest.class,
          BodyHandler.class,
          PushPromiseHandler.class,
          Executor.class);
  private static final NamedField FACADE = new NamedField("facadeRef");

  /** The others may be empty the second time, which nothing would notice. */
  private static final Pattern REPLAYABLE =
      Pattern.compile(
          "jdk\\.internal\\.net\\.http\\.RequestPublishers\\$(Empty|String|ByteArray|File)Publisher");

  private static final FieldPath IS_CLOSED = new FieldPath("selmgr.closed");
  private static final boolean CANCEL_ABORTS = Runtime.version().feature() >= 16;

  final CompletableFuture<Object> result = new Result<>();

  private final Object client;
  private final @Nullable Object[] arguments;

  /** The thread in {@code send}, which passes no executor. */
  private final @Nullable Thread waiting;

  /** The client shuts down once this is collected, which could happen during a wait. */
  @SuppressWarnings("UnusedVariable")
  private final @Nullable Object facade;

  JdkExchange(Target target, Object client, @Nullable Object[] arguments)
      throws IllegalAccessException {
    super(target);
    this.client = client;
    this.arguments = arguments;
    waiting = arguments[3] == null ? Thread.currentThread() : null;
    facade = ((WeakReference<?>) FACADE.require(client)).get();
  }

  Interception takeOver() {
    return startedBy(this::start);
  }

  /** Makes the client's call, with that handler in place of the application's. */
  CompletableFuture<?> send(BodyHandler<?> handler) throws Exception {
    return (CompletableFuture<?>)
        requireNonNull(SEND.callAsIs(client, arguments[0], handler, arguments[2], arguments[3]));
  }

  HttpRequest given() {
    return (HttpRequest) requireNonNull(arguments[0]);
  }

  @Override
  protected @Nullable Object requestHeader(String name) {
    return given().headers().firstValue(name).orElse(null);
  }

  @Override
  protected IOException unreachable(IOException cause) {
    IOException error = new ConnectException();
    error.initCause(cause instanceof ConnectException ? cause : new UnresolvedAddressException());
    return error;
  }

  @SuppressWarnings("unchecked")
  BodyHandler<Object> handler() {
    return (BodyHandler<Object>) requireNonNull(arguments[1]);
  }

  @Override
  public @Nullable Thread caller() {
    return result.isDone() ? null : waiting;
  }

  @Override
  protected Attempt newAttempt() {
    return new JdkAttempt(this);
  }

  @Override
  protected boolean isReplayable() {
    BodyPublisher body = given().bodyPublisher().orElse(null);
    return body == null
        || !wasEverSent()
        || body.contentLength() == 0
        || REPLAYABLE.matcher(body.getClass().getName()).matches();
  }

  @Override
  protected Outcome outcomeOf(Throwable error) {
    boolean closed = Boolean.TRUE.equals(Reflection.get(() -> IS_CLOSED.read(client)));
    return closed ? Outcome.CANCELLED : super.outcomeOf(error);
  }

  /** Wrapped, as the client's own failures are in a stage that depends on another. */
  @Override
  protected void fail(Throwable error) {
    result.completeExceptionally(new CompletionException(error));
  }

  @Override
  protected Throwable cancellation() {
    return new CancellationException("Request cancelled");
  }

  @Override
  protected IOException timeout(String message) {
    return new HttpTimeoutException(message);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the woven method returns it
  private Object start() throws Exception {
    if (!tryProceed()) {
      return Interception.Then.REPEAT;
    }
    Shutdown.of(client).putOffUntil(result, client);

    if (wantsCallSite()) {
      sampleCallSite(given().timeout().isPresent());
    }
    if (waiting != null) {
      Wire.onCutAround(this::cancel);
    }
    return result;
  }

  /** Like the client's own, it lets every stage that depends on it cancel the call. */
  private final class Result<T> extends CompletableFuture<T> {
    @Override
    public boolean cancel(boolean mayInterrupt) {
      boolean running = !isDone() && !result.isDone();
      boolean cancelled = super.cancel(mayInterrupt);
      if (running && mayInterrupt && CANCEL_ABORTS) {
        JdkExchange.this.cancel();
      } else if (running && this == result) {
        stopRetrying();
      }
      return cancelled;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
      return new Result<>();
    }
  }
}
