package outrigger.hook;

import org.jspecify.annotations.Nullable;
import outrigger.engine.Destinations;
import outrigger.support.InternalErrors;
import outrigger.support.Workers;

/** What the agent offers to an adapter. */
public final class Services {
  public final Destinations destinations;
  public final InternalErrors errors;
  public final Weaving weaving;
  private volatile @Nullable Workers workers;

  public Services(Destinations destinations, InternalErrors errors, Weaving weaving) {
    this.destinations = destinations;
    this.errors = errors;
    this.weaving = weaving;
  }

  public Workers workers() {
    Workers made = workers;
    return made != null ? made : makeWorkers();
  }

  private synchronized Workers makeWorkers() {
    if (workers == null) {
      workers = new Workers(errors);
    }
    return workers;
  }
}
