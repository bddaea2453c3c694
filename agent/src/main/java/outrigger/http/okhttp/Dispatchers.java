package outrigger.http.okhttp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Interception;
import outrigger.hook.Observed;
import outrigger.hook.Services;
import outrigger.http.Target;
import outrigger.support.NamedField;
import outrigger.support.NamedMethod;
import outrigger.support.Reflection;
import outrigger.support.Workers;

/** Follows calls through OkHttp's dispatchers, whose queues have no time limit of their own. */
final class Dispatchers {
  private static final long LOOK_AGAIN = MILLISECONDS.toNanos(500);
  private static final NamedField CALL = new NamedField("this$0");
  private static final NamedField REQUEST = new NamedField("originalRequest");
  private static final NamedMethod TAG = new NamedMethod("tag");

  private final Services services;

  /** By the client's task, from its enqueue until it runs. */
  private final WeakConcurrentMap<Object, Enqueued> waiting =
      new WeakConcurrentMap.WithInlinedExpunction<>();

  /** The tasks that wait in the agent, and the dispatcher of each. */
  private final Map<Object, Object> setAside = new ConcurrentHashMap<>();

  Dispatchers(Services services) {
    this.services = services;
  }

  @Nullable Interception enqueuing(Object dispatcher, Object task)
      throws ReflectiveOperationException {
    Enqueued enqueued = waiting.get(task);
    if (enqueued == null) {
      // An interceptor may yet change the destination. Then the call only leaves the queue early or
      // late.
      Target target = Requests.targetOf(REQUEST.require(CALL.require(task)), services);
      if (target == null) {
        return null;
      }
      enqueued = new Enqueued(target.timeAllowed());
      waiting.put(task, enqueued);
    }
    Enqueued timed = enqueued;
    return timed.hasDeadline()
        ? new Observed(null, nothing -> limitWait(new Turns(dispatcher), task, timed))
        : null;
  }

  @Nullable Interception running(Object task) throws ReflectiveOperationException {
    Enqueued enqueued = waiting.remove(task);
    if (enqueued == null) {
      return null;
    }
    enqueued.begin(task);
    return (returned, thrown) -> {
      OkHttpExchange left = enqueued.end(thrown);
      if (left == null) {
        return Interception.Then.PROCEED;
      }
      Object dispatcher = Enqueued.dispatcherOf(task);
      setAside.put(task, dispatcher);
      left.onceDue(
          () -> services.workers().execute(() -> putBack(dispatcher, task, enqueued, left)));
      return null;
    };
  }

  /**
   * The dispatcher no longer knows these calls. Version 2 cancels by a tag, and the others cancel
   * all.
   */
  void cancelSetAside(Object dispatcher, @Nullable Object tag) throws ReflectiveOperationException {
    for (Map.Entry<Object, Object> entry : setAside.entrySet()) {
      Object call = CALL.require(entry.getKey());
      if (entry.getValue() == dispatcher
          && (tag == null || tag.equals(TAG.call(REQUEST.require(call))))) {
        Calls.cancel(call);
      }
    }
  }

  /** An executor that has been shut down had accepted the call, which so goes on without it. */
  private void putBack(Object dispatcher, Object task, Enqueued enqueued, OkHttpExchange left) {
    waiting.put(task, enqueued);
    Turns turns = new Turns(dispatcher);
    int runs = enqueued.runs();
    boolean handedOver;
    try {
      Reflection.run(() -> enqueued.keepCallTimeout(task));
      handedOver = turns.tryEnqueue(task);
    } finally {
      setAside.remove(task);
    }
    if (handedOver) {
      forgetIfRejected(turns, task, () -> enqueued.runs() > runs, left);
    } else {
      Workers.callBack((Runnable) task);
    }
  }

  /** Each version drops a rejected task in a way of its own, so it is looked for until it runs. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void forgetIfRejected(
      Turns turns, Object task, BooleanSupplier hasRun, OkHttpExchange left) {
    boolean known = turns.knows(task);
    if (hasRun.getAsBoolean()) {
      return;
    }
    Workers workers = services.workers();
    if (known) {
      workers.schedule(
          () -> workers.execute(() -> forgetIfRejected(turns, task, hasRun, left)), LOOK_AGAIN);
    } else {
      left.forget();
    }
  }

  private void limitWait(Turns turns, Object task, Enqueued enqueued) {
    if (waiting.containsKey(task) && turns.isQueued(task)) {
      Workers workers = services.workers();
      enqueued.limitBy(
          workers.schedule(
              () -> workers.execute(() -> runOutOfTurn(turns, task)), enqueued.timeLeft()));
    }
  }

  /** It then fails at once, by the client's own way, so that listeners and interceptors see it. */
  private static void runOutOfTurn(Turns turns, Object task) {
    if (turns.tryJumpQueue(task)) {
      Workers.callBack((Runnable) task);
    }
  }
}
