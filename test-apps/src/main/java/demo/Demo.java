package demo;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs the shop through the same outage twice, and prints what was measured. */
public final class Demo {
  private static final String AGENT = "-javaagent:agent/target/outrigger.jar=examples/shop.conf";
  private static final int WARM_UP_SECONDS = 2;
  private static final int HEALTHY_SECONDS = 3;
  private static final int OUTAGE_SECONDS = 12;
  private static final int RECOVERY_SECONDS = 6;
  private static final int KEEP_MINUTES = 60;

  private Demo() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.out.printf(
        "%nA shop gets %d product pages and %d checkouts a second. Only product pages call the%n"
            + "recommendations service, which works for %d s, hangs for %d s, then works for %d s.%n",
        Customers.PAGES_PER_SECOND,
        Customers.CHECKOUTS_PER_SECOND,
        HEALTHY_SECONDS,
        OUTAGE_SECONDS,
        RECOVERY_SECONDS);

    System.out.printf("%nRun 1 of 2, without the agent%n");
    Map<String, String> without;
    try (Services services = new Services();
        ShopProcess shop = new ShopProcess(Collections.emptyList(), services)) {
      without = run(shop, services);
    }

    System.out.printf("%nRun 2 of 2, with %s%n", AGENT);
    try (Services services = new Services();
        ShopProcess shop = new ShopProcess(Collections.singletonList(AGENT), services)) {
      Map<String, String> with = run(shop, services);
      String row = "%-42s %16s %16s%n";
      System.out.printf("%n" + row, "", "without agent", "with Outrigger");
      without.forEach((name, value) -> System.out.printf(row, name, value, with.get(name)));
      if (Arrays.asList(arguments).contains("--keep")) {
        keepRunning(shop, services);
      }
    }
  }

  private static Map<String, String> run(ShopProcess shop, Services services)
      throws InterruptedException {
    Customers warmUp = new Customers(shop.url());
    warmUp.arriveFor(WARM_UP_SECONDS);
    warmUp.awaitAll();
    shop.forgetStuck();

    Customers customers = new Customers(shop.url());
    outage(customers, services);
    Map<String, String> figures = new LinkedHashMap<>();
    figures.put(
        "Checkouts served within " + Customers.PATIENCE_SECONDS + " s",
        customers.checkouts.served());
    figures.put("Checkout p99", customers.checkouts.p99());
    figures.put(
        "Product pages served within " + Customers.PATIENCE_SECONDS + " s",
        customers.pages.served());
    figures.put("Worker threads stuck for over 1 s, at worst", shop.mostStuck());
    figures.put("Requests sent to the sick service", String.valueOf(services.requestsWhileSick()));
    return figures;
  }

  private static void outage(Customers customers, Services services) throws InterruptedException {
    customers.arriveFor(HEALTHY_SECONDS);
    System.out.println("  recommendations hangs");
    services.hang();
    customers.arriveFor(OUTAGE_SECONDS);
    System.out.println("  recommendations recovers");
    services.recover();
    customers.arriveFor(RECOVERY_SECONDS);
    customers.awaitAll();
  }

  private static void keepRunning(ShopProcess shop, Services services) throws InterruptedException {
    System.out.printf(
        "%nThe shop is at %s/product, and the outage repeats for %d minutes or until Ctrl-C.%n"
            + "Watch and retune it under MBeans > outrigger:  jconsole %s%n",
        shop.url(), KEEP_MINUTES, shop.processId());
    long end = System.nanoTime() + MINUTES.toNanos(KEEP_MINUTES);
    while (System.nanoTime() - end < 0) {
      outage(new Customers(shop.url()), services);
    }
  }
}
