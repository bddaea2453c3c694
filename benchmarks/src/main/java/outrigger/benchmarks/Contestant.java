package outrigger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.sun.management.ThreadMXBean;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/**
 * A JVM in a {@link Relay}. For each line that it reads, it runs a burst and prints what one call
 * took.
 */
public final class Contestant {
  /** The first argument. The others are the database, or the client, the port and the size. */
  enum Work {
    QUERY,
    QUERY_IN_FAILSAFE,
    ROWS,
    GET
  }

  private static final long BURST = MILLISECONDS.toNanos(20);
  private static final long WARM_CALLS = 60_000;
  private static final long WARM_BYTES = 3_000_000_000L;

  /** Keeps the JIT from dropping the work. */
  @SuppressWarnings("UnusedVariable")
  private static volatile int sink;

  private Contestant() {}

  public static void main(String[] arguments) throws Exception {
    Callable<Object> work = workOf(arguments);
    long total = arguments[0].equals(Work.GET.name()) ? warmUp(work) : 0;
    System.gc(); // makes the connection old, as in a server, and so in every contestant alike
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    int batch = 1;
    while (commands.readLine() != null) {
      long allocated = allocatedBytes();
      long start = System.nanoTime();
      long calls = 0;
      do {
        calls += run(work, batch);
      } while (System.nanoTime() - start < BURST);
      double nanos = (double) (System.nanoTime() - start) / calls;
      System.out.println(nanos + " " + (allocatedBytes() - allocated) / calls);
      total += calls;
      batch = (int) (1 + calls / 50);
    }
    AgentCheck.verify(total);
    System.exit(0);
  }

  /** Gives the end of a command line. */
  static List<String> plain(List<Object> arguments) {
    List<String> words = new ArrayList<>(Database.serverFlags());
    words.add(Contestant.class.getName());
    arguments.forEach(argument -> words.add(argument.toString()));
    return words;
  }

  static List<String> underAgent(List<Object> arguments) {
    return Stream.concat(Stream.of(Jars.PROTECTING), plain(arguments).stream()).toList();
  }

  private static Callable<Object> workOf(String[] arguments) throws Exception {
    return switch (Work.valueOf(arguments[0])) {
      case QUERY -> new Lookup(arguments[1]);
      case QUERY_IN_FAILSAFE -> Peer.FAILSAFE.guard(new Lookup(arguments[1]));
      case ROWS -> new LongRead(Database.valueOf(arguments[1]));
      case GET ->
          WebClient.valueOf(arguments[1])
              .get(Integer.parseInt(arguments[2]), Integer.parseInt(arguments[3]));
    };
  }

  /** A call over loopback is so slow that the rounds alone would leave the JIT at work. */
  private static long warmUp(Callable<Object> work) throws Exception {
    long calls = 0;
    for (long bytes = 0; calls < WARM_CALLS && bytes < WARM_BYTES; calls++) {
      bytes += (Long) work.call();
    }
    return calls;
  }

  /** By all threads, since a client may work on its own. */
  private static long allocatedBytes() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getThreadAllocatedBytes(threads.getAllThreadIds())).sum();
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
