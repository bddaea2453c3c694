package outrigger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;

/**
 * A JVM in a {@link Relay}. For each line that it reads, it runs a burst and prints what one call
 * took.
 */
public final class Contestant {
  static final String QUERY = "query";
  static final String ROWS = "rows";
  static final String ALONE = "alone";

  private static final long BURST = MILLISECONDS.toNanos(20);

  /** Keeps the JIT from dropping the work. */
  @SuppressWarnings("UnusedVariable")
  private static volatile int sink;

  private Contestant() {}

  /** Takes the kind of work, the database, and the peer to run it in or else {@link #ALONE}. */
  public static void main(String[] arguments) throws Exception {
    boolean query = arguments[0].equals(QUERY);
    Callable<Object> bare =
        query ? new Lookup(arguments[1]) : new LongRead(Database.valueOf(arguments[1]));
    Callable<Object> work =
        arguments[2].equals(ALONE) ? bare : Peer.valueOf(arguments[2]).guard(bare);
    System.gc(); // makes the connection old, as in a server, and so in every contestant alike
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    long total = 0;
    while (commands.readLine() != null) {
      long allocated = threads.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      long calls = 0;
      do {
        calls += run(work, query ? 500 : 1);
      } while (System.nanoTime() - start < BURST);
      double nanos = (double) (System.nanoTime() - start) / calls;
      System.out.println(
          nanos + " " + (threads.getCurrentThreadAllocatedBytes() - allocated) / calls);
      total += calls;
    }
    AgentCheck.verify(total);
    System.exit(0);
  }

  private static int run(Callable<Object> work, int times) throws Exception {
    int hash = 0;
    for (int i = 0; i < times; i++) {
      hash += work.call().hashCode();
    }
    sink = hash;
    return times;
  }
}
