package outrigger.benchmarks;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Fails a benchmark under the agent in which the agent did not really take part. */
final class AgentCheck {
  private AgentCheck() {}

  static void verify(long leastSuccesses) throws JMException {
    if (ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .noneMatch(flag -> flag.startsWith(Jars.WATCHING))) {
      return;
    }
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    long successes = 0;
    for (ObjectName destination :
        server.queryNames(new ObjectName("outrigger:type=Destination,*"), null)) {
      successes += (Long) server.getAttribute(destination, "Successes");
    }
    ObjectName agent = new ObjectName("outrigger:type=Agent");
    if (successes < leastSuccesses
        || !server.getAttribute(agent, "InternalErrors").equals(0L)
        || !server.getAttribute(agent, "ConfigError").equals("")) {
      throw new IllegalStateException("the agent did not protect the calls that were measured");
    }
  }
}
