package outrigger.engine.breaker;

import java.util.Arrays;

/**
 * How long a breaker has been in each state. The destination counts as up while it is closed, and
 * an outage lasts from an opening until it is closed again.
 */
@SuppressWarnings("EnumOrdinal") // states are cells of an array
public final class History {
  private final long[] spent = new long[BreakerState.values().length];
  private BreakerState state = BreakerState.CLOSED;
  private long since;
  private long downSince;
  private long inEndedOutages;
  private int outages;
  private int recoveries;

  History(long now) {
    since = now;
  }

  public synchronized long timeIn(BreakerState wanted, long now) {
    return spent[wanted.ordinal()] + (wanted == state ? Math.max(0, now - since) : 0);
  }

  /** How long the present outage has lasted, or -1 if there is none. */
  public synchronized long downFor(long now) {
    return isUp(state) ? -1 : Math.max(0, now - downSince);
  }

  public synchronized long inPresentStateFor(long now) {
    return now - since;
  }

  public synchronized long timeDown(long now) {
    long down = 0;
    for (BreakerState each : BreakerState.values()) {
      down += isUp(each) ? 0 : timeIn(each, now);
    }
    return down;
  }

  public synchronized double availabilityPercent(long now) {
    long down = timeDown(now);
    return down == 0 ? 100 : 100.0 * up(now) / (up(now) + down);
  }

  /** 0 before the first outage. */
  public synchronized long meanTimeToFailure(long now) {
    return outages == 0 ? 0 : up(now) / outages;
  }

  /** 0 before the first recovery. */
  public synchronized long meanTimeToRecovery() {
    return recoveries == 0 ? 0 : inEndedOutages / recoveries;
  }

  synchronized void enter(BreakerState next, long at) {
    spent[state.ordinal()] = timeIn(state, at);
    since = Math.max(since, at);
    if (isUp(state) && !isUp(next)) {
      outages++;
      downSince = since;
    } else if (!isUp(state) && isUp(next)) {
      recoveries++;
      inEndedOutages += since - downSince;
    }
    state = next;
  }

  /** An outage that is under way keeps its beginning. */
  synchronized void reset(long now) {
    Arrays.fill(spent, 0);
    since = now;
    inEndedOutages = 0;
    outages = 0;
    recoveries = 0;
  }

  private long up(long now) {
    return timeIn(BreakerState.CLOSED, now) + timeIn(BreakerState.FORCED_CLOSED, now);
  }

  private static boolean isUp(BreakerState state) {
    return state == BreakerState.CLOSED || state == BreakerState.FORCED_CLOSED;
  }
}
