package outrigger.engine.fault;

import org.jspecify.annotations.Nullable;
import outrigger.config.schema.FaultKind;
import outrigger.support.Marks;

/** When the bytes of one body may pass, and where it ends: what drip and cut mean. */
public final class Pace {
  private static final double NANOS_PER_SECOND = 1e9;
  private static final int PARTS_PER_SECOND = 50;

  private final Injector injector;

  /** -1 where it is not cut, or no longer is. */
  private long cutAfter;

  private boolean begun;
  private boolean isCut;
  private @Nullable Episode drip;
  private long beganAt;
  private long position;

  Pace(Injector injector, long cutAfter) {
    this.injector = injector;
    this.cutAfter = cutAfter;
  }

  /** The wait for the next bytes, if any. Takes the application's own timeout for a read, or 0. */
  public @Nullable Stall stall(long ownTimeout) {
    if (!begun) {
      begun = true;
      drip = injector.hit(FaultKind.DRIP, "");
      beganAt = injector.now();
    }
    Episode slow = drip;
    if (slow == null || due() > 0) {
      return null;
    }
    int speed = slow.settings.bytesPerSecond;
    long next = position + Math.max(1, speed / PARTS_PER_SECOND);
    long dueAt = beganAt + (long) Math.ceil(next * NANOS_PER_SECOND / speed);
    return new Stall(injector, slow, dueAt - injector.now(), ownTimeout);
  }

  /** How many of those bytes may pass after the wait. It is 0 where the body is cut. */
  public int allow(int wanted) {
    if (position == cutAfter) {
      cutAfter = -1;
      injector.note(Marks.BODY, "");
      isCut = injector.fire(FaultKind.CUT) != null;
    }
    long untilCut = cutAfter < 0 ? wanted : cutAfter - position;
    return isCut ? 0 : (int) Math.min(Math.min(wanted, untilCut), Math.max(1, due()));
  }

  public void passed(int bytes) {
    position += bytes;
  }

  /** How many bytes a real server would have sent by now that have not passed. */
  private long due() {
    Episode slow = drip;
    long now = injector.now();
    if (slow == null || !slow.isOn(now)) {
      return Integer.MAX_VALUE;
    }
    return (long) ((now - beganAt) / NANOS_PER_SECOND * slow.settings.bytesPerSecond) - position;
  }
}
