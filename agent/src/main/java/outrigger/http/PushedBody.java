package outrigger.http;

import org.jspecify.annotations.Nullable;
import outrigger.engine.StagedCall;
import outrigger.engine.StagedCall.Read;

/**
 * Puts a body that the client pushes under the call's deadline. The application counts as waiting
 * while it has asked for more and is not busy with a part. Nothing is buffered.
 */
public final class PushedBody {
  public static final long UNBOUNDED = Long.MAX_VALUE;

  private final StagedCall call;
  private final Runnable onTimeout;
  private volatile @Nullable Runnable onDemand;
  private long demand;
  private boolean released;
  private boolean guarded;
  private boolean waiting;
  private boolean inTime;
  private boolean delivering;

  /** The agent has ended it, so nothing more of the client's may reach the application. */
  private boolean brokenOff;

  PushedBody(StagedCall call, Runnable onTimeout) {
    this.call = call;
    this.onTimeout = onTimeout;
  }

  /** The application asks for so many more parts. */
  public void request(long parts) {
    if (parts > 0) {
      addDemand(parts);
      Runnable feeder = onDemand;
      if (feeder != null) {
        feeder.run();
      }
    }
  }

  /** The application wants nothing more for now. */
  public synchronized void suspend() {
    demand = 0;
    stopWaiting(Read.PART);
  }

  /** A part has come. False if it must be dropped, and otherwise {@link #endPart} must follow. */
  public synchronized boolean beginPart() {
    stopWaiting(Read.PART);
    if (demand > 0 && demand != UNBOUNDED) {
      demand--;
    }
    delivering = true;
    return !brokenOff;
  }

  public synchronized void endPart() {
    delivering = false;
    await();
  }

  /** The client has come to the end, or to an error. False if the application must not hear so. */
  public synchronized boolean end(boolean whole) {
    if (guarded && !waiting) {
      call.beginRead();
      waiting = true;
      inTime = true;
    }
    stopWaiting(whole ? Read.LAST : Read.BROKEN);
    guarded = false;
    return !brokenOff;
  }

  /** The application has let go of the body, and the client is told by it. */
  public synchronized void release() {
    released = true;
    if (guarded) {
      call.releaseBody();
      if (waiting) {
        call.endRead(Read.LAST, true);
      }
      waiting = false;
      guarded = false;
    }
  }

  void onDemand(Runnable feeder) {
    onDemand = feeder;
  }

  synchronized boolean hasDemand() {
    return demand > 0;
  }

  synchronized boolean isReleased() {
    return released;
  }

  synchronized void begin() {
    guarded = true;
  }

  /** Ends it for the application's sake, and tells whether any of it was still to come. */
  synchronized boolean giveUp() {
    boolean wasOpen = guarded;
    release();
    brokenOff |= wasOpen;
    return wasOpen;
  }

  /** The alarm of the wait has rung. */
  synchronized void interrupt() {
    inTime = false;
    stopWaiting(Read.BROKEN);
  }

  private synchronized void addDemand(long parts) {
    demand = parts > UNBOUNDED - demand ? UNBOUNDED : demand + parts;
    await();
  }

  private void await() {
    if (guarded && !waiting && !delivering && demand > 0) {
      waiting = true;
      inTime = call.beginRead();
    }
  }

  private void stopWaiting(Read read) {
    boolean timedOut = waiting && call.endRead(read, inTime);
    waiting = false;
    if (timedOut) {
      guarded = false;
      brokenOff = true;
      onTimeout.run();
    }
  }
}
