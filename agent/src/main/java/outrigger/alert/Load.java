package outrigger.alert;

/** How much of its means the JVM uses. Each figure is a percentage, or 0 where it is unknown. */
public interface Load {
  /** Of the processors that it may use, since this was last asked. */
  double cpuPercent();

  /** Of the heap's limit, after the last collection. */
  double heapPercent();
}
