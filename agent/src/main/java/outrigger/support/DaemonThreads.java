package outrigger.support;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes the agent's threads, which keep neither the JVM nor an application's loader alive. */
public final class DaemonThreads implements ThreadFactory, Thread.UncaughtExceptionHandler {
  private static final long IDLE_SECONDS = 30;

  /** The thread-local values that a thread takes from its maker, which may be an application's. */
  private static final NamedField INHERITED = new NamedField("inheritableThreadLocals");

  private static final long IDLE_MILLIS_AFTER_DETACH = 20;
  private static final List<ThreadPoolExecutor> POOLS = new ArrayList<>();
  private static boolean detached;

  private final String name;
  private final InternalErrors errors;
  private final ThreadGroup group = rootGroup();
  private final AtomicInteger made = new AtomicInteger();

  public DaemonThreads(String job, InternalErrors errors) {
    name = "outrigger-" + job;
    this.errors = errors;
  }

  /** Up to so many threads while there is work. Tasks beyond them wait. */
  public ScheduledThreadPoolExecutor scheduler(int threads) {
    ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(threads, this);
    pool.setKeepAliveTime(IDLE_SECONDS, SECONDS);
    pool.allowCoreThreadTimeOut(true);
    pool.setRemoveOnCancelPolicy(true);
    return listed(pool);
  }

  /** Up to so many threads while there is work. Tasks beyond them wait. */
  public Executor queueing(int threads) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads, threads, IDLE_SECONDS, SECONDS, new LinkedBlockingQueue<>(), this);
    pool.allowCoreThreadTimeOut(true);
    return listed(pool);
  }

  /** Up to so many threads while there is work. Tasks beyond them are rejected. */
  public Executor rejecting(int threads) {
    return listed(
        new ThreadPoolExecutor(0, threads, IDLE_SECONDS, SECONDS, new SynchronousQueue<>(), this));
  }

  /** No pool is shut down, since a call that outlives the agent may still need one. */
  public static synchronized void endIdleThreads() {
    detached = true;
    for (ThreadPoolExecutor pool : POOLS) {
      pool.setKeepAliveTime(IDLE_MILLIS_AFTER_DETACH, MILLISECONDS);
    }
  }

  private static synchronized <T extends ThreadPoolExecutor> T listed(T pool) {
    POOLS.add(pool);
    if (detached) {
      endIdleThreads();
    }
    return pool;
  }

  /**
   * A thread remembers the classes on its maker's stack, unless it is made in a privileged action.
   */
  @Override
  @SuppressWarnings("removal")
  public Thread newThread(Runnable task) {
    Thread thread = AccessController.doPrivileged(new Making(task));
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    thread.setUncaughtExceptionHandler(this);
    return thread;
  }

  @Override
  public void uncaughtException(Thread thread, Throwable bug) {
    errors.report("running " + name, bug);
  }

  private final class Making implements PrivilegedAction<Thread> {
    private final Runnable task;

    Making(Runnable task) {
      this.task = task;
    }

    @Override
    public Thread run() {
      Thread thread = new Thread(group, task, name + "-" + made.incrementAndGet());
      try {
        INHERITED.write(thread, null);
      } catch (IllegalAccessException | RuntimeException | LinkageError notOpenedToUs) {
        // It then keeps them until it has been idle for a while.
      }
      return thread;
    }
  }

  /** Launchers and containers count, interrupt and destroy the threads of their own groups. */
  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
