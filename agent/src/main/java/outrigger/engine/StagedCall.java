package outrigger.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import org.jspecify.annotations.Nullable;
import outrigger.config.match.Address;
import outrigger.engine.breaker.Permit;
import outrigger.engine.stats.Counter;
import outrigger.engine.time.Clock;

/**
 * A call that returns to the application before it is over: between the steps of a request, and
 * between reads of a response body. The application may never come back, so a call that stays
 * paused lapses: first it gives up its place, and then a response is judged by its status. If the
 * application does come back, the deadline still holds.
 */
public final class StagedCall extends Call {
  /** What a wait on the response body came to. */
  public enum Read {
    /** There may be more. */
    PART,
    /** The last of the announced bytes, so the body is whole even if the alarm rang. */
    LAST,
    /** The end of the stream, or its closing. An abort can look the same. */
    END,
    /** An error, or an end before the announced length. */
    BROKEN
  }

  /**
   * How far the application has got, with how long a pause there keeps the place and the verdict.
   */
  private enum Stage {
    REQUEST(250, 250),
    /** Many applications want only the status. The place is kept only if others queue for it. */
    UNREAD(20, 1000),
    READING(250, 5000),
    /** The verdict on the body is in. */
    ENDED(0, 0);

    final long keepsPlace;
    final long lapsesAfter;

    Stage(long placeMillis, long lapseMillis) {
      keepsPlace = MILLISECONDS.toNanos(placeMillis);
      lapsesAfter = MILLISECONDS.toNanos(lapseMillis);
    }
  }

  /**
   * The most time that reads begun after the deadline may take together. No client can say how much
   * of a body has arrived, but reading that much takes next to no time.
   */
  private static final long LATE_READING = MILLISECONDS.toNanos(100);

  private final Burst burst = new Burst();
  private Stage stage = Stage.REQUEST;
  private volatile boolean paused;
  private long pausedAt;
  private long timeAway;
  private boolean released;
  private boolean isEndless;
  private long bodyBeganAt;
  private long readBeganAt;
  private long timeReadingLate;

  public StagedCall(Abortable client) {
    super(client);
  }

  /** The application has control again in the middle of an attempt. */
  public synchronized void pauseAttempt() {
    if (shadow != null) {
      shadow.pauseAttempt();
    }

    pause(now());
  }

  /**
   * The attempt goes on. False if the deadline passed meanwhile, which the adapter then reports.
   */
  public synchronized boolean resumeAttempt() {
    long now = unpause();
    if (shadow != null) {
      shadow.resumeAttempt();
    }
    setAttemptAlarm();
    return now < deadlineAt;
  }

  /** The application has dropped a paused attempt. */
  public synchronized void dropAttempt(Outcome outcome) {
    if (shadow != null) {
      shadow.dropAttempt(outcome);
    }

    if (paused && !over) {
      endPause(outcome);
    }
  }

  /**
   * The response is with the application and its body is still to come. Unless the call is over, it
   * is a success so far and is judged when the body ends.
   *
   * @param endless whether it is an event stream, which a deadline from the defaults does not end
   */
  public synchronized void beginBody(boolean endless) {
    if (shadow != null) {
      shadow.beginBody(endless);
    }
    stage = Stage.UNREAD;
    isEndless = endless;
    if (endless && policies.deadlineIsInherited) {
      deadlineAt = Clock.NEVER;
    }
    if (endless && !over) {
      attemptEnded(Outcome.SUCCESS);
    }
    if (!destination.bulkhead.hasWaiters()) {
      leavePlace();
    }
    bodyBeganAt = now();
    pause(bodyBeganAt);
  }

  /**
   * One reader is about to wait on the body. {@link #endRead} must follow.
   *
   * @return false if there is no time left for it
   */
  public boolean beginRead() {
    return tryBeginQuickRead() || beginTimedRead();
  }

  /** The same, where it takes no lock and no clock. Only one reader at a time can get it. */
  public boolean tryBeginQuickRead() {
    return burst.tryBeginRead();
  }

  /** Whether a reader is waiting on the body. No quick read begins until after a timed one. */
  public synchronized boolean isBeingRead() {
    endBurst();
    return !paused;
  }

  /** The wait is over. True if it timed out, whatever it seemed to give. */
  public boolean endRead(Read read, boolean inTime) {
    return !(read == Read.PART && burst.tryEndRead()) && endTimedRead(read, inTime);
  }

  private synchronized boolean beginTimedRead() {
    if (stage == Stage.UNREAD) {
      stage = Stage.READING;
    }
    long now = unpause();
    boolean pays = burst.pays(now - readBeganAt);
    readBeganAt = now;
    boolean hasLeeway =
        deadlineAt - now > 2 * Burst.TICK
            && (policies.idleTimeout == 0 || policies.idleTimeout > 8 * Burst.TICK);
    if (shadow != null) {
      shadow.beginRead();
    }
    if (pays && hasLeeway && !released && shadow == null && !isAborted()) {
      setAlarm(burst.begin(now));
      return true;
    }
    return setReadAlarm(now);
  }

  private boolean setReadAlarm(long now) {
    if (destination.engine.watchdog.isStopped()) {
      return true; // no hook would keep a cut from a connection that is back in its pool
    }
    long end =
        now < deadlineAt ? deadlineAt : now + Math.min(timeAway, LATE_READING) - timeReadingLate;
    boolean idleFirst = policies.idleTimeout != 0 && now + policies.idleTimeout < end;
    cause = idleFirst ? Cause.IDLE_TIMEOUT : Cause.DEADLINE;
    setAlarmUnlessAborted(idleFirst ? now + policies.idleTimeout : Math.max(end, now));
    return end > now && !isAborted();
  }

  /** Makes an ordinary read or pause of whatever the reader is doing. */
  private synchronized void endBurst() {
    if (burst.isOn()) {
      clearAlarm(); // first, or the watchdog could take the tick for a timeout
      if (burst.stop()) {
        setReadAlarm(now());
      } else {
        pause(now());
      }
    }
  }

  private synchronized boolean endTimedRead(Read read, boolean inTime) {
    if (shadow != null) {
      shadow.endRead(read);
    }
    endBurst();
    boolean timedOut = (clearAlarm() || !inTime) && read != Read.LAST;
    long now = now();
    if (readBeganAt >= deadlineAt) {
      timeReadingLate += now - readBeganAt;
    }
    if (timedOut) {
      endBody(Outcome.FAILURE, true, now);
    } else if (read == Read.BROKEN) {
      endBody(released ? Outcome.CANCELLED : Outcome.FAILURE, false, now);
    } else if (read != Read.PART || released) {
      endBody(Outcome.SUCCESS, false, now);
    }
    pause(now);
    return timedOut;
  }

  /** The application has let go of the response, perhaps to stop a reader on another thread. */
  public synchronized void releaseBody() {
    if (shadow != null) {
      shadow.releaseBody();
    }
    released = true;
    endBurst();
    if (stage != Stage.REQUEST) {
      lapseIfPaused();
    }
  }

  @Override
  public synchronized void abandon() {
    endBurst();
    paused = false;
    super.abandon();
  }

  @Override
  protected @Nullable Runnable ring() {
    if (burst.isOn()) {
      return this::endBurst;
    }
    return paused ? this::lapseIfDue : super.ring();
  }

  @Override
  long waitingSince() {
    return paused ? Clock.NEVER : super.waitingSince();
  }

  @Override
  String phase() {
    return stage == Stage.REQUEST ? super.phase() : "reading the body";
  }

  @Override
  void succeeded(long now) {
    Address address = client.address();
    if (address != null && ledger.isCounted()) {
      long inBody = bodyBeganAt == 0 ? 0 : now - bodyBeganAt;
      destination.slowPaths.add(address, now - ledger.startedAt(), inBody, isEndless);
    }
  }

  @Override
  protected synchronized void lapseIfPaused() {
    if (!paused || over) {
      return;
    }
    if (stage == Stage.REQUEST) {
      releaseAll();
    } else {
      endPause(Outcome.SUCCESS);
    }
  }

  @Override
  protected synchronized void lapseIfUnread() {
    if (stage == Stage.UNREAD) {
      lapseIfPaused();
    }
  }

  private synchronized void lapseIfDue() {
    long length = now() - pausedAt;
    if (length >= stage.lapsesAfter) {
      lapseIfPaused();
    } else if (paused && holdsPlace() && length >= stage.keepsPlace) {
      clearAlarm();
      leavePlace();
      setAlarm(pausedAt + stage.lapsesAfter);
    }
  }

  private void pause(long now) {
    paused = true;
    pausedAt = now;
    if (over) {
      releaseAll();
    } else {
      setAlarm(now + (holdsPlace() ? stage.keepsPlace : stage.lapsesAfter));
    }
  }

  /** Takes back what a lapse gave up, and gives the time. */
  private long unpause() {
    clearAlarm();
    paused = false;
    long now = now();
    timeAway += now - pausedAt;
    attemptStartedAt += now - pausedAt; // the application's own time is not the destination's
    occupy(destination.slots);
    if (policies.bulkhead != null) {
      forcePlace();
    }
    return now;
  }

  /** Ends the call as of the moment at which it was paused. */
  private void endPause(Outcome outcome) {
    clearAlarm();
    occupy(destination.slots);
    judge(outcome, false, pausedAt);
    conclude(pausedAt);
  }

  private void endBody(Outcome outcome, boolean timedOut, long now) {
    if (!over) {
      judge(outcome, timedOut, now);
      conclude(now);
    } else if (stage != Stage.ENDED && outcome == Outcome.FAILURE) {
      judgeAgain(timedOut, now);
    }
    stage = Stage.ENDED;
  }

  /** The call's counters stand, but the breaker should know that the body failed after all. */
  private void judgeAgain(boolean timedOut, long now) {
    if (timedOut) {
      ledger.count(Counter.TIMEOUTS);
    }
    if (lastOutcome == Outcome.SUCCESS && shadow == null) {
      Permit again = destination.breaker.observe();
      again.settle(true, now - attemptStartedAt, slotIndex(), now);
      again.callFailed(now);
    }
  }
}
