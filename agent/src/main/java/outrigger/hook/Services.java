package outrigger.hook;

import outrigger.engine.Destinations;
import outrigger.support.InternalErrors;

/** What the agent offers to an adapter. */
public final class Services {
  public final Destinations destinations;
  public final InternalErrors errors;

  public Services(Destinations destinations, InternalErrors errors) {
    this.destinations = destinations;
    this.errors = errors;
  }
}
