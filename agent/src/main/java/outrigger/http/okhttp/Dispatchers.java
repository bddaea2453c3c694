package outrigger.http.okhttp;

import static java.util.Objects.requireNonNull;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.util.Deque;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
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
  private static final NamedField QUEUED = new NamedField("readyAsyncCalls", "readyCalls");
  private static final NamedField RUNNING = new NamedField("runningAsyncCalls", "runningCalls");
  private static final NamedField RUNNING_FOR_HOST = new NamedField("callsPerHost");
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
        ? new Observed(null, nothing -> limitWait(dispatcher, task, timed))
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
      left.onceDue(() -> services.workers().execute(() -> putBack(dispatcher, task, enqueued)));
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

  private void putBack(Object dispatcher, Object task, Enqueued enqueued) {
    waiting.put(task, enqueued);
    try {
      Reflection.run(() -> enqueued.enqueueAgain(dispatcher, task));
    } finally {
      setAside.remove(task);
    }
  }

  private void limitWait(Object dispatcher, Object task, Enqueued enqueued) {
    if (waiting.containsKey(task) && isQueued(dispatcher, task)) {
      Workers workers = services.workers();
      enqueued.limitBy(
          workers.schedule(
              () -> workers.execute(() -> runOutOfTurn(dispatcher, task)), enqueued.timeLeft()));
    }
  }

  private static boolean isQueued(Object dispatcher, Object task) {
    synchronized (dispatcher) {
      Iterator<Object> newestFirst = tasks(QUEUED, dispatcher).descendingIterator();
      while (newestFirst.hasNext()) {
        if (newestFirst.next() == task) {
          return true;
        }
      }
      return false;
    }
  }

  /** It then fails at once, by the client's own way, so that listeners and interceptors see it. */
  private static void runOutOfTurn(Object dispatcher, Object task) {
    synchronized (dispatcher) {
      if (!tasks(QUEUED, dispatcher).remove(task)) {
        return;
      }
      tasks(RUNNING, dispatcher).add(task);
      if (RUNNING_FOR_HOST.existsIn(task)) {
        Reflection.run(() -> ((AtomicInteger) RUNNING_FOR_HOST.require(task)).incrementAndGet());
      }
    }
    Workers.callBack((Runnable) task);
  }

  @SuppressWarnings("unchecked")
  private static Deque<Object> tasks(NamedField which, Object dispatcher) {
    return (Deque<Object>) requireNonNull(Reflection.get(() -> which.read(dispatcher)));
  }
}
