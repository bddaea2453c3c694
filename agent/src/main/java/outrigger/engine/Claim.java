package outrigger.engine;

import outrigger.engine.watch.Occupant;

/** An occupant of one destination, which may have a place in its bulkhead. */
abstract class Claim extends Occupant {
  @SuppressWarnings("NullAway.Init") // set by the subclass before anything else is called
  Destination destination;

  boolean holdsPlace;

  @Override
  protected final boolean holdsPlace() {
    return holdsPlace;
  }

  final long now() {
    return destination.engine.clock.now();
  }

  /** Counts as a place without waiting for one, since the work was admitted earlier. */
  final void forcePlace() {
    if (!holdsPlace) {
      destination.bulkhead.force();
      holdsPlace = true;
    }
  }

  final void leavePlace() {
    if (holdsPlace) {
      holdsPlace = false;
      destination.bulkhead.leave();
    }
  }

  /** Gives up the alarm, the slot and the place, whichever it has. */
  final void releaseAll() {
    clearAlarm();
    vacate();
    leavePlace();
  }
}
