package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import outrigger.engine.Call;

/**
 * Held during an operation. A cancel stops whatever the connection is running, so threads that
 * share one must take turns here, where their deadlines can tell waiting from running.
 */
final class Turn {
  /** The end of a turn pays for no fence, and so can miss a waiter that is just arriving. */
  private static final long LOOK_AGAIN_AFTER = MILLISECONDS.toNanos(1);

  private final AtomicBoolean taken = new AtomicBoolean();
  private volatile @Nullable Queue<Thread> waiters;

  boolean tryTake() {
    return taken.compareAndSet(false, true);
  }

  /** Waits for as long as the attempt has. Like the driver's own lock, it ignores interrupts. */
  boolean await(Call call) {
    Thread thread = Thread.currentThread();
    Queue<Thread> queue = queue();
    queue.add(thread);
    boolean interrupted = false;
    try {
      while (!tryTake()) {
        long left = call.timeLeft();
        if (left <= 0) {
          return false;
        }
        LockSupport.parkNanos(this, Math.min(left, LOOK_AGAIN_AFTER));
        interrupted |= Thread.interrupted();
      }
      return true;
    } finally {
      queue.remove(thread);
      if (interrupted) {
        thread.interrupt();
      }
    }
  }

  void end() {
    taken.lazySet(false);
    Queue<Thread> queue = waiters;
    if (queue != null) {
      LockSupport.unpark(queue.peek());
    }
  }

  private synchronized Queue<Thread> queue() {
    Queue<Thread> queue = waiters;
    if (queue == null) {
      queue = new ConcurrentLinkedQueue<>();
      waiters = queue;
    }
    return queue;
  }
}
