package outrigger.http.okhttp;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Proxy;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Refusal;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;

/**
 * A call that the application has enqueued. For a wait it gives the dispatcher its thread and its
 * turn back: the client's frames are unwound unseen, and the same task is enqueued again later.
 */
final class Enqueued {
  private static final ThreadLocal<@Nullable Enqueued> RUNNING = new ThreadLocal<>();
  private static final FieldPath HANDLE =
      new FieldPath("this$0.transmitter|retryAndFollowUpInterceptor?");
  private static final FieldPath DISPATCHER = new FieldPath("this$0.client.dispatcher");
  private static final FieldPath CALL_TIMEOUT = new FieldPath("this$0.transmitter?.timeout?");
  private static final NamedField CALLBACK = new NamedField("responseCallback");
  private static final NamedField TIMEOUT_LENGTH = new NamedField("timeoutNanos");
  private static final NamedMethod STOP_TIMEOUT = new NamedMethod("exit");
  private static final NamedMethod END_TIMEOUT_AT = new NamedMethod("deadlineNanoTime", long.class);

  private final long enqueuedAt = System.nanoTime();
  private final long timeAllowed;
  private volatile @Nullable Future<?> queueLimit;
  private long firstRanAt;
  private final AtomicInteger runs = new AtomicInteger();
  private boolean queueTimeIsSpent;

  /** Set only while it runs, since between runs the task is its key in a weak map. */
  private @Nullable Object task;

  private @Nullable Enqueued outer;
  private @Nullable OkHttpExchange waiting;

  /** The application's, while the client is unwinding and must not call it. */
  private @Nullable Object callback;

  Enqueued(long timeAllowed) {
    this.timeAllowed = timeAllowed;
  }

  /** The one that this thread is running, if it is the call with that handle. */
  static @Nullable Enqueued of(Object handle) throws IllegalAccessException {
    Enqueued running = RUNNING.get();
    return running != null && HANDLE.read(requireNonNull(running.task)) == handle ? running : null;
  }

  static boolean isUnwinding() {
    Enqueued running = RUNNING.get();
    return running != null && running.callback != null;
  }

  static Object dispatcherOf(Object task) throws IllegalAccessException {
    return requireNonNull(DISPATCHER.read(task));
  }

  boolean hasDeadline() {
    return timeAllowed != 0;
  }

  int runs() {
    return runs.get();
  }

  long timeLeft() {
    return timeAllowed - (System.nanoTime() - enqueuedAt);
  }

  void limitBy(Future<?> timer) {
    queueLimit = timer;
  }

  /**
   * An interceptor that proceeds twice makes two calls, and only the first has been in the queue.
   */
  long takeTimeQueued() {
    long queued = queueTimeIsSpent ? 0 : firstRanAt - enqueuedAt;
    queueTimeIsSpent = true;
    return queued;
  }

  @Nullable OkHttpExchange takeWaiting() {
    OkHttpExchange taken = waiting;
    waiting = null;
    return taken;
  }

  void begin(Object running) {
    Future<?> timer = queueLimit;
    if (timer != null) {
      timer.cancel(false);
    }
    if (runs.getAndIncrement() == 0) {
      firstRanAt = System.nanoTime();
    }
    task = running;
    outer = RUNNING.get();
    RUNNING.set(this);
  }

  /** Unwinds to {@link #end}. */
  void giveThreadBack(OkHttpExchange exchange) throws IllegalAccessException, Refusal {
    Object running = requireNonNull(task);
    Class<?> type = CALLBACK.in(running.getClass()).getType();
    Object deaf =
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, (proxy, method, given) -> null);
    callback = CALLBACK.require(running);
    CALLBACK.write(running, deaf);
    waiting = exchange;
    throw new Refusal(new Unwinding());
  }

  /** Gives the exchange that has left the thread for a wait, if that is why the run has ended. */
  @Nullable OkHttpExchange end(@Nullable Throwable thrown) throws IllegalAccessException {
    RUNNING.set(outer);
    if (callback != null) {
      CALLBACK.write(requireNonNull(task), callback);
    }
    callback = null;
    task = null;
    outer = null;
    return thrown instanceof Unwinding ? waiting : null;
  }

  /** Each run starts the application's own call timeout, which must end when it would have. */
  void keepCallTimeout(Object again) throws ReflectiveOperationException {
    Object timeout = requireNonNull(CALL_TIMEOUT.read(again));
    long length = TIMEOUT_LENGTH.existsIn(timeout) ? TIMEOUT_LENGTH.readNumber(timeout) : 0;
    if (TIMEOUT_LENGTH.existsIn(timeout)) {
      STOP_TIMEOUT.call(timeout);
    }
    if (length != 0) {
      END_TIMEOUT_AT.call(timeout, firstRanAt + length);
    }
  }

  /**
   * An error, since the client reports an exception to listeners. It never reaches the application.
   */
  private static final class Unwinding extends Error {
    Unwinding() {
      super("outrigger: the call waits without its thread", null, false, false);
    }
  }
}
