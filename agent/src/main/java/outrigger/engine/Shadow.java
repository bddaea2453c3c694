package outrigger.engine;

import outrigger.config.Policies;

/**
 * Shadow mode. The real call has no policies, and this second one, which sends nothing, follows it
 * through the real ones. It takes the places and tells the breaker, until it is rejected or late.
 */
final class Shadow implements Abortable {
  private enum State {
    QUEUED,
    ATTEMPT,
    /** Between the steps of a request, or between reads of the body. */
    AWAY,
    READING,
    GONE
  }

  private final StagedCall call = new StagedCall(this);
  private State state = State.QUEUED;
  private boolean inTime;

  synchronized void start(Destination target, Policies tried, Admission required, long notAfter) {
    call.ledger.countAsShadow();
    // On a helper, since whoever frees a place may hold the lock of another shadow.
    call.onWake(() -> target.engine.watchdog.handOff(this::advance));
    follow(call.start(target, tried, required, notAfter));
  }

  @Override
  public Runnable expire() {
    return this::advance;
  }

  synchronized void attemptEnded(Outcome outcome) {
    if (isAttemptInTime()) {
      call.attemptEnded(outcome);
      state = State.AWAY;
    }
  }

  synchronized void pauseAttempt() {
    if (isAttemptInTime()) {
      call.pauseAttempt();
      state = State.AWAY;
    }
  }

  synchronized void resumeAttempt() {
    if (state == State.AWAY) {
      state = State.ATTEMPT;
      if (!call.resumeAttempt()) {
        timeOut(Outcome.EXCUSED_FAILURE);
      }
    }
  }

  synchronized void dropAttempt(Outcome outcome) {
    if (state == State.AWAY) {
      call.dropAttempt(outcome);
    }
  }

  synchronized void beginBody(boolean endless) {
    if (isAttemptInTime() || state == State.AWAY) {
      call.beginBody(endless);
      state = State.AWAY;
    }
  }

  synchronized void beginRead() {
    if (state == State.AWAY) {
      state = State.READING;
      inTime = call.beginRead();
    }
  }

  synchronized void endRead(StagedCall.Read read) {
    if (state == State.READING) {
      state = call.endRead(read, inTime) ? State.GONE : State.AWAY;
    }
  }

  synchronized void releaseBody() {
    if (state != State.GONE) {
      call.releaseBody();
    }
  }

  synchronized void givePlaceTo(Lease lease) {
    lease.takeOver(call);
  }

  synchronized void leaveThread() {
    call.leaveThread();
  }

  synchronized void abandon() {
    state = State.GONE;
    call.abandon();
  }

  /** An alarm has rung, or a place has come free. */
  private synchronized void advance() {
    if (state == State.QUEUED) {
      call.stopAlarm();
      follow(call.resume());
    } else if (state == State.ATTEMPT && call.hasRung()) {
      timeOut(Outcome.FAILURE);
    } else if (state == State.READING && call.hasRung()) {
      endRead(StagedCall.Read.BROKEN);
    }
  }

  private void follow(Step step) {
    if (step == Step.WAIT) {
      call.setAlarmUnlessAborted(call.wakeAt());
    } else {
      state = step == Step.RUN ? State.ATTEMPT : State.GONE;
    }
  }

  /** A real call that is done while this one still queues shows nothing about the wait. */
  private boolean isAttemptInTime() {
    if (state == State.QUEUED) {
      abandon();
    } else if (state == State.ATTEMPT && call.stopAlarm()) {
      timeOut(Outcome.FAILURE);
    }
    return state == State.ATTEMPT;
  }

  private void timeOut(Outcome outcome) {
    state = State.GONE;
    call.attemptTimedOut(outcome, false);
  }
}
