package outrigger.hook;

import outrigger.engine.Destinations;
import outrigger.support.InternalErrors;

/** What the agent offers to an adapter. */
public final class Services {
  public final Destinations destinations;
  public final InternalErrors errors;
  public final Weaving weaving;

  public Services(Destinations destinations, InternalErrors errors, Weaving weaving) {
    this.destinations = destinations;
    this.errors = errors;
    this.weaving = weaving;
  }
}
