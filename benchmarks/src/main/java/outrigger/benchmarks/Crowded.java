package outrigger.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.URI;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** An application that calls many destinations, and then reloads its settings on each request. */
public final class Crowded {
  private Crowded() {}

  /** Takes the start of the URLs and their number, and prints the nanoseconds of each reload. */
  public static void main(String[] arguments) throws IOException, JMException {
    for (int call = 0; call < 5 * Integer.parseInt(arguments[1]); call++) {
      try (InputStream body = URI.create(arguments[0] + call / 5 + "/100").toURL().openStream()) {
        body.readAllBytes();
      }
    }
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    System.out.println("ready");
    while (System.in.read() >= 0) {
      long start = System.nanoTime();
      server.invoke(new ObjectName("outrigger:type=Agent"), "reload", null, null);
      System.out.println(System.nanoTime() - start);
    }
  }
}
