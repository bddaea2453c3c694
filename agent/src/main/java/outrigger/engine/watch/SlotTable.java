package outrigger.engine.watch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import outrigger.engine.stats.Stats;
import outrigger.engine.time.Clock;

/** A destination's slots. They double when all are taken. */
public final class SlotTable {
  private final Watchdog watchdog;
  private final Stats stats;
  private volatile Slot[] slots;

  /** Whether the watchdog has this table on its list. */
  volatile boolean watched;

  private volatile boolean retired;

  public SlotTable(Watchdog watchdog, Stats stats) {
    this.watchdog = watchdog;
    this.stats = stats;
    slots = new Slot[] {new Slot(this, 0, stats.newTally())};
  }

  Slot claim(Occupant occupant) {
    Slot[] all = slots;
    int preferred = occupant.preferredSlot >= 0 ? occupant.preferredSlot : (int) occupant.threadId;
    Slot slot = all[preferred & (all.length - 1)];
    return slot.tryClaim(occupant) ? slot : claimAnother(occupant, slot);
  }

  private Slot claimAnother(Occupant occupant, Slot taken) {
    Occupant earlier = taken.occupant();
    if (earlier != null && earlier.threadId != 0 && earlier.threadId == occupant.threadId) {
      earlier.lapseIfPaused(); // its thread has moved on to the next call
    }
    if (taken.tryClaim(occupant)) {
      return taken;
    }
    while (true) {
      Slot[] all = slots;
      // From a random start, so that taken slots do not form long runs.
      int start = ThreadLocalRandom.current().nextInt(all.length);
      for (int i = 0; i < all.length; i++) {
        int index = (start + i) & (all.length - 1);
        if (all[index].tryClaim(occupant)) {
          occupant.preferredSlot = index;
          return all[index];
        }
      }
      grow(all);
    }
  }

  private synchronized void grow(Slot[] full) {
    if (slots == full) {
      Slot[] more = Arrays.copyOf(full, 2 * full.length);
      for (int i = full.length; i < more.length; i++) {
        more[i] = new Slot(this, i, stats.newTally());
      }

      slots = more;
    }
  }

  void sweepBy(long instant) {
    if (!watched) {
      watchdog.watch(this);
    }
    watchdog.sweepBy(instant);
  }

  /** Lets the watchdog drop this table as soon as it is empty. */
  public void retire() {
    retired = true;
    watchdog.forgetIfEmpty(this);
  }

  public boolean isRetired() {
    return retired;
  }

  public boolean isEmpty() {
    for (Slot slot : slots) {
      if (slot.isTaken()) {
        return false;
      }
    }
    return true;
  }

  public int inFlight() {
    int count = 0;
    for (Occupant occupant : occupants()) {
      count += occupant.inFlightSince() == Clock.NEVER ? 0 : 1;
    }
    return count;
  }

  /** No more calls than this have ever been in flight at once. */
  public int mostAtOnce() {
    return slots.length;
  }

  /** The age of the oldest call in flight, or 0. */
  public long oldestAge(long now) {
    long since = now;
    for (Occupant occupant : occupants()) {
      since = Math.min(since, occupant.inFlightSince());
    }
    return now - since;
  }

  /** Whether this thread already has a place in the bulkhead, for an outer call or transaction. */
  public boolean hasPlaceFor(long threadId) {
    for (Slot slot : slots) {
      Occupant occupant = slot.occupant();
      if (occupant != null
          && occupant.threadId == threadId
          && occupant.holdsPlace()
          && occupant.isOfCurrentTask()) {
        return true;
      }
    }
    return false;
  }

  /** Judges by their status the responses whose bodies nobody has begun to read. */
  public void lapseUnread() {
    for (Occupant occupant : occupants()) {
      occupant.lapseIfUnread();
    }
  }

  public List<Occupant> occupants() {
    List<Occupant> occupants = new ArrayList<>();
    for (Slot slot : slots) {
      Occupant occupant = slot.occupant();
      if (occupant != null) {
        occupants.add(occupant);
      }
    }
    return occupants;
  }
}
