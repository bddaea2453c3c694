package outrigger.chaos;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import outrigger.channel.Line;
import outrigger.config.experiment.Load;

/** Makes requests at a steady rate, however slowly the program answers. */
final class Visitors {
  private static final int MOST_AT_ONCE = 1000;

  private final Queue<Visit> finished = new ConcurrentLinkedQueue<>();
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();
  private final ThreadPoolExecutor threads;
  private final Load load;

  @SuppressWarnings("FutureReturnValueIgnored") // it runs until it is shut down
  Visitors(Load load) {
    this.load = load;
    threads =
        new ThreadPoolExecutor(
            0,
            MOST_AT_ONCE,
            10,
            SECONDS,
            new SynchronousQueue<>(),
            (visit, full) -> finished.add(Visit.to(load.url, Line.now(), 0, false)));
    clock.scheduleAtFixedRate(this::visit, 0, SECONDS.toNanos(1) / load.perSecond, NANOSECONDS);
  }

  List<Visit> finished() {
    return new ArrayList<>(finished);
  }

  /** Makes no more, and waits for those that are under way. */
  void stop() throws InterruptedException {
    clock.shutdown();
    clock.awaitTermination(1, SECONDS);
    threads.shutdown();
    threads.awaitTermination(2 * load.timeout, NANOSECONDS);
  }

  private void visit() {
    double dueAt = Line.now();
    threads.execute(() -> finished.add(Visit.to(load.url, dueAt, load.timeout, false)));
  }
}
