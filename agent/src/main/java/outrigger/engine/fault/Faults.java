package outrigger.engine.fault;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.config.schema.FaultKind;

/** The faults that one destination's calls have met. */
public final class Faults {
  final String destination;
  final Chaos chaos;

  private final Map<FaultKind, Long> injected = new EnumMap<>(FaultKind.class);

  private long total;

  public Faults(String destination, Chaos chaos) {
    this.destination = destination;
    this.chaos = chaos;
  }

  /** For a call that begins now, on this thread. Null where it can meet no fault or witness. */
  public @Nullable Injector injector(Policies policies) {
    boolean needed = chaos.isBusy() && (!policies.faults.isEmpty() || chaos.witness() != null);
    return needed ? new Injector(this, policies) : null;
  }

  /** Only the kinds that have been injected. */
  public synchronized Map<FaultKind, Long> byKind() {
    return total == 0 ? Collections.emptyMap() : new EnumMap<>(injected);
  }

  public synchronized long total() {
    return total;
  }

  public synchronized void resetCounters() {
    injected.clear();
    total = 0;
  }

  synchronized void count(FaultKind kind) {
    injected.merge(kind, 1L, Long::sum);
    total++;
  }
}
