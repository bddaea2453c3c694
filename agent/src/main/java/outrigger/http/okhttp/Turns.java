package outrigger.http.okhttp;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import outrigger.support.Modules;
import outrigger.support.NamedField;
import outrigger.support.Reflection;

/** One dispatcher's lists of the tasks that wait for their turn and of those that have it. */
final class Turns {
  private static final NamedField QUEUED = new NamedField("readyAsyncCalls", "readyCalls");
  private static final NamedField RUNNING = new NamedField("runningAsyncCalls", "runningCalls");
  private static final NamedField RUNNING_FOR_HOST = new NamedField("callsPerHost");
  private static final NamedField EXECUTOR =
      new NamedField("executorServiceOrNull", "executorService");

  private final Object dispatcher;

  Turns(Object dispatcher) {
    this.dispatcher = dispatcher;
  }

  boolean isQueued(Object task) {
    synchronized (dispatcher) {
      Iterator<Object> newestFirst = tasks(QUEUED).descendingIterator();
      while (newestFirst.hasNext()) {
        if (newestFirst.next() == task) {
          return true;
        }
      }
      return false;
    }
  }

  boolean knows(Object task) {
    synchronized (dispatcher) {
      return tasks(RUNNING).contains(task) || isQueued(task);
    }
  }

  /** Gives a queued task its turn. If that works, the caller must run it. */
  boolean tryJumpQueue(Object task) {
    synchronized (dispatcher) {
      boolean queued = tasks(QUEUED).remove(task);
      if (queued) {
        giveTurn(task);
      }
      return queued;
    }
  }

  /** False if the task has its turn and no executor will run it, so that the caller must. */
  boolean tryEnqueue(Object task) {
    if (((ExecutorService) read(EXECUTOR)).isShutdown()) {
      giveTurn(task);
      return false;
    }
    try {
      for (Method method : dispatcher.getClass().getDeclaredMethods()) {
        if (method.getName().matches("enqueue(\\$okhttp)?")) {
          Modules.accessible(method).invoke(dispatcher, task);
        }
      }
      return true;
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof RejectedExecutionException) {
        return false; // only versions before 3.12 let it through
      }
      throw new LinkageError("cannot enqueue a call again", e);
    }
  }

  private void giveTurn(Object task) {
    synchronized (dispatcher) {
      tasks(RUNNING).add(task);
      if (RUNNING_FOR_HOST.existsIn(task)) {
        Reflection.run(() -> ((AtomicInteger) RUNNING_FOR_HOST.require(task)).incrementAndGet());
      }
    }
  }

  @SuppressWarnings("unchecked")
  private Deque<Object> tasks(NamedField which) {
    return (Deque<Object>) read(which);
  }

  private Object read(NamedField field) {
    return requireNonNull(Reflection.get(() -> field.read(dispatcher)));
  }
}
