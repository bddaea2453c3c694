package demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Load that arrives at a fixed rate whether or not the shop keeps up, as customers do. */
final class Customers {
  static final int CHECKOUTS_PER_SECOND = 20;
  static final int PAGES_PER_SECOND = 2 * CHECKOUTS_PER_SECOND;
  static final int PATIENCE_SECONDS = 2;

  private static final int GIVE_UP_MILLIS = 30_000;

  final Visits checkouts = new Visits();
  final Visits pages = new Visits();

  private final String shop;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Customers(String shop) {
    this.shop = shop;
  }

  void arriveFor(int seconds) throws InterruptedException {
    int perSecond = CHECKOUTS_PER_SECOND + PAGES_PER_SECOND;
    long start = System.nanoTime();
    for (int i = 0; i < seconds * perSecond; i++) {
      long due = start + SECONDS.toNanos(i) / perSecond;
      NANOSECONDS.sleep(due - System.nanoTime());
      boolean buys = i % (perSecond / CHECKOUTS_PER_SECOND) == 0;
      threads.execute(
          () -> {
            boolean served = buys ? visit("POST", "/checkout") : visit("GET", "/product");
            (buys ? checkouts : pages).add(served, System.nanoTime() - due);
          });
    }
  }

  void awaitAll() throws InterruptedException {
    threads.shutdown();
    threads.awaitTermination(2L * GIVE_UP_MILLIS, MILLISECONDS);
  }

  private boolean visit(String method, String path) {
    try {
      HttpURLConnection request =
          (HttpURLConnection) URI.create(shop + path).toURL().openConnection();
      request.setRequestMethod(method);
      request.setConnectTimeout(GIVE_UP_MILLIS);
      request.setReadTimeout(GIVE_UP_MILLIS);
      request.getInputStream().close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** The outcomes of one kind of request. */
  static final class Visits {
    private final List<Long> durations = new ArrayList<>();
    private int served;

    synchronized void add(boolean succeeded, long duration) {
      durations.add(duration);
      served += succeeded && duration <= SECONDS.toNanos(PATIENCE_SECONDS) ? 1 : 0;
    }

    synchronized String served() {
      return served + " of " + durations.size();
    }

    synchronized String p99() {
      Collections.sort(durations);
      long p99 = durations.get((int) Math.ceil(durations.size() * 0.99) - 1);
      return String.format(Locale.ROOT, "%,d ms", NANOSECONDS.toMillis(p99));
    }
  }
}
