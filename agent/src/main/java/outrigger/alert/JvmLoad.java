package outrigger.alert;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/** Asks the platform's beans, which starts no MBean server. A runtime may lack their modules. */
public final class JvmLoad implements Load {
  private long cpuTime = -1;
  private long askedAt;

  @Override
  public double cpuPercent() {
    try {
      long before = cpuTime;
      long elapsed = System.nanoTime() - askedAt;
      askedAt += elapsed;
      cpuTime =
          ((com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
              .getProcessCpuTime();
      int processors = Runtime.getRuntime().availableProcessors();
      return before < 0 ? 0 : 100.0 * (cpuTime - before) / elapsed / processors;
    } catch (LinkageError | ClassCastException absent) {
      return 0;
    }
  }

  /** The old generation fills first, and it is the pool that supports a threshold of usage. */
  @Override
  public double heapPercent() {
    double most = 0;
    try {
      for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
        MemoryUsage left = pool.getCollectionUsage();
        boolean isOld = pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported();
        if (isOld && left != null && left.getMax() > 0) {
          most = Math.max(most, 100.0 * left.getUsed() / left.getMax());
        }
      }
    } catch (LinkageError absent) {
      // Then it is unknown.
    }
    return most;
  }
}
