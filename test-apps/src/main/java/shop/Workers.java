package shop;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The fixed pool that serves every page. Like a servlet container, it logs its stuck threads. */
final class Workers implements Executor {
  static final int COUNT = 32;

  private static final long STUCK_AFTER = SECONDS.toNanos(1);

  private final Executor pool = Executors.newFixedThreadPool(COUNT);
  private final Map<Thread, Long> busySince = new ConcurrentHashMap<>();

  @SuppressWarnings("FutureReturnValueIgnored") // it runs for as long as the shop
  Workers() {
    Executors.newSingleThreadScheduledExecutor()
        .scheduleAtFixedRate(this::logStuck, 0, 200, MILLISECONDS);
  }

  @Override
  public void execute(Runnable request) {
    pool.execute(
        () -> {
          busySince.put(Thread.currentThread(), System.nanoTime());
          try {
            request.run();
          } finally {
            busySince.remove(Thread.currentThread());
          }
        });
  }

  private void logStuck() {
    long now = System.nanoTime();
    long stuck = busySince.values().stream().filter(since -> now - since > STUCK_AFTER).count();
    System.out.println("stuck " + stuck + " of " + COUNT);
  }
}
