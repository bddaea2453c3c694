package outrigger.engine;

import outrigger.engine.bulkhead.Bulkhead;
import outrigger.engine.stats.Tally;
import outrigger.engine.watch.Occupant;

/** An occupant of one destination, which may have a place in its bulkhead. */
abstract class Claim extends Occupant {
  private static final int NO_PLACE = -1;

  @SuppressWarnings("NullAway.Init") // set by the subclass before anything else is called
  Destination destination;

  /** The slot under which the bulkhead counts its place. */
  private int place = NO_PLACE;

  @Override
  protected final boolean holdsPlace() {
    return place != NO_PLACE;
  }

  final Tally ownTally() {
    return tally();
  }

  final long now() {
    return destination.engine.clock.now();
  }

  /** Takes a place if one is free, or if this thread has one already and could wait for itself. */
  final boolean tryTakePlace() {
    int slot = slotIndex();
    if (destination.bulkhead.tryEnter(slot)) {
      place = slot;
    } else if (destination.slots.hasPlaceFor(threadId)) {
      forcePlace();
    }
    return holdsPlace();
  }

  /** Counts as a place without waiting for one, since the work was admitted earlier. */
  final void forcePlace() {
    if (!holdsPlace()) {
      int slot = slotIndex();
      destination.bulkhead.force(slot);
      place = slot;
    }
  }

  /** Leaves the queue, with a place if it was given one meanwhile. */
  final void leaveQueue(Bulkhead.Waiter waiter) {
    if (!destination.bulkhead.withdraw(waiter)) {
      place = Bulkhead.ANY_SLOT;
    }
  }

  final void takePlaceOf(Claim other) {
    destination.bulkhead.untie(other.place);
    place = Bulkhead.ANY_SLOT;
    other.place = NO_PLACE;
  }

  final void leavePlace() {
    if (holdsPlace()) {
      destination.bulkhead.leave(place);
      place = NO_PLACE;
    }
  }

  /** Clears a mark that was made in the bulkhead just before the stack overflowed. */
  final void clearStrayMark() {
    if (hasSlot() && !holdsPlace() && slotIndex() < Bulkhead.ANY_SLOT) {
      destination.bulkhead.leave(slotIndex());
    }
  }

  /** Gives up the alarm, the place and the slot, whichever it has. */
  final void releaseAll() {
    clearAlarm();
    leavePlace();
    vacate();
  }
}
