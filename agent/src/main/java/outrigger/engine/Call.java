package outrigger.engine;

import org.jspecify.annotations.Nullable;
import outrigger.config.BulkheadSettings;
import outrigger.config.Policies;
import outrigger.config.RetrySettings;
import outrigger.engine.breaker.Permit;
import outrigger.engine.bulkhead.Bulkhead;
import outrigger.engine.retry.Backoff;
import outrigger.engine.stats.Counter;
import outrigger.engine.time.Clock;
import outrigger.support.Log;

/**
 * The attempt loop, as a state machine that neither blocks nor knows a client. Each method tells
 * the next {@link Step}; a driver does the waiting and an adapter the attempts.
 *
 * <p>One thread at a time may drive a call, and any may {@link #cancel} it. Once it is over it can
 * be started again, so a healthy call allocates nothing.
 */
public class Call extends Stoppable {
  public static final long NO_DEADLINE = Clock.NEVER;

  @SuppressWarnings("NullAway.Init") // set by start
  Policies policies;

  @Nullable Shadow shadow;
  long deadlineAt;
  long attemptStartedAt;
  Permit permit = Permit.UNJUDGED;
  Outcome lastOutcome = Outcome.CANCELLED;
  Cause cause = Cause.DEADLINE;
  boolean over = true;

  private Admission admission = Admission.EXEMPT;
  private boolean permitSettled = true;
  private boolean alarmRang;
  private boolean lastTimedOut;
  private long wakeAt;
  private Bulkhead.@Nullable Waiter waiter;

  public Call(Abortable client) {
    super(client);
  }

  public final Step start(Destination target, Policies inForce, Admission required) {
    return start(target, inForce, required, Clock.NEVER);
  }

  /** Starts a call whose deadline began so many nanoseconds ago. */
  public final Step startAfter(
      long waited, Destination target, Policies inForce, Admission required) {
    long left =
        Math.max(0, (inForce.shadowed != null ? inForce.shadowed : inForce).deadline - waited);
    return start(
        target, inForce, required, waited == 0 ? Clock.NEVER : target.engine.clock.now() + left);
  }

  /** Starts a call inside another, whose {@link #deadlineAt} can shorten this one's. */
  public final Step start(Destination target, Policies inForce, Admission required, long notAfter) {
    if (inForce.shadowed != null && required != Admission.EXEMPT) {
      Step step = begin(target, inForce, required.unguarded(), notAfter);
      shadow = new Shadow();
      shadow.start(target, inForce.shadowed, required, notAfter);
      return step;
    }
    if (shadow != null) {
      shadow = null;
    }
    return begin(target, inForce, required, notAfter);
  }

  private Step begin(Destination target, Policies inForce, Admission required, long notAfter) {
    forgetCancel();
    // Storing a reference in an old object costs a memory fence, and a reused call seldom changes.
    if (destination != target || policies != inForce || admission != required) {
      destination = target;
      policies = inForce;
      admission = required;
    }
    over = false;
    long now = now();
    deadlineAt = inForce.deadline == 0 ? Clock.NEVER : Math.min(now + inForce.deadline, notAfter);
    ledger.begin(required, now);
    occupy(target.slots);
    ledger.count(Counter.CALLS);
    if ((required == Admission.REQUIRED || required == Admission.LOCAL_WAIT)
        && target.refuses(now)) {
      return reject(Cause.BREAKER, Counter.REJECTED_BY_BREAKER);
    }
    if (required == Admission.REQUIRED && inForce.bulkhead != null && !tryTakePlace()) {
      return joinQueue(inForce.bulkhead, now);
    }
    return beginAttempt(now);
  }

  /** Goes on after a {@link Step#WAIT}. It may be called early, and then asks to wait again. */
  public final Step resume() {
    long now = now();
    if (waiter != null) {
      return resumeInQueue(waiter, now);
    }
    if (mustNotRetry() || now >= deadlineAt) {
      return conclude(now);
    }
    return now < wakeAt ? Step.WAIT : beginAttempt(now);
  }

  /** Stops the attempt's alarm and tells whether it rang. Classify an attempt by this alone. */
  public final boolean stopAlarm() {
    if (clearAlarm()) {
      alarmRang = true;
    }
    return alarmRang;
  }

  /** The attempt has ended and must not be repeated. */
  public final Step attemptEnded(Outcome outcome) {
    return conclude(judge(outcome, false));
  }

  /** The attempt has ended and is safe to repeat, after at least the wait that was requested. */
  public final Step attemptEndedRepeatably(Outcome outcome, long requestedWait) {
    judge(outcome, false);
    return retryOrConclude(now(), requestedWait);
  }

  /** The attempt has ended because its alarm rang. */
  public final Step attemptTimedOut(Outcome outcome, boolean repeatable) {
    long now = judge(outcome, true);
    return repeatable ? retryOrConclude(now, 0) : conclude(now);
  }

  /** The client library has sent the request again by itself, which uses up an attempt. */
  public final void countResend() {
    ledger.countAttempt();
  }

  /** Releases whatever the call holds, after a bug in the agent. */
  public void abandon() {
    if (shadow != null) {
      shadow.abandon();
    }
    if (waiter != null) {
      leaveQueue(waiter);
      waiter = null;
    }
    if (!permitSettled) {
      permitSettled = true;
      permit.giveBack();
    }
    clearStrayMark();
    over = true;
    releaseAll();
  }

  @Override
  public final void leaveThread() {
    super.leaveThread();
    if (shadow != null) {
      shadow.leaveThread();
    }
  }

  public final long wakeAt() {
    return wakeAt;
  }

  /** The nanoseconds that the attempt has left, or {@link Clock#NEVER}. */
  public final long timeLeft() {
    if (isAborted()) {
      return 0;
    }
    long end = attemptEndsAt();
    return end == Clock.NEVER ? Clock.NEVER : end - now();
  }

  /** Declares that it is started again and again, and holds nothing of the client in between. */
  public final void reuse() {
    markAsReused();
  }

  public final long deadlineAt() {
    return deadlineAt;
  }

  /** Whether a call around it left it under half of its own deadline, so a timeout shows little. */
  public final boolean wasHurried() {
    return cause == Cause.DEADLINE && deadlineAt - ledger.startedAt() < policies.deadline / 2;
  }

  public final Cause cause() {
    return cause.isTimeout() && isAborted() ? Cause.ABORTED : cause;
  }

  /** Whether the adapter should {@link #sampleCallSite}, which is so for very few calls. */
  public final boolean wantsCallSite() {
    return destination.callSites.isDue(ledger.startedAt()) && ledger.isCounted();
  }

  /** To be called on the thread that made the call. */
  public final void sampleCallSite(boolean hasOwnTimeout) {
    destination.callSites.sample(hasOwnTimeout, now());
  }

  /** The start of the message of the agent's error: the destination, the policy and its value. */
  public final String explain() {
    return Log.printable(
        "outrigger: " + destination.name() + ": " + cause().describe(destination, policies));
  }

  String phase() {
    if (waiter != null) {
      return "waiting for the bulkhead";
    }
    return permitSettled ? "waiting to retry" : client.phase();
  }

  /** Whether something other than the time has ended the wait. */
  final boolean wasWoken() {
    return waiter == null ? mustNotRetry() : waiter.isAdmitted() || isCancelled() || isAborted();
  }

  /** It is over, and has been entered in the statistics as a success. */
  void succeeded(long now) {}

  private Step joinQueue(BulkheadSettings settings, long now) {
    if (settings.maxWait > 0) {
      wakeAt = Math.min(now + settings.maxWait, deadlineAt);
      waiter = destination.bulkhead.enqueue(settings.maxQueue, this::wake);
    }
    return waiter != null ? Step.WAIT : reject(Cause.BULKHEAD, Counter.REJECTED_BY_BULKHEAD);
  }

  private Step resumeInQueue(Bulkhead.Waiter queued, long now) {
    if (!queued.isAdmitted() && !isCancelled() && !isAborted() && now < wakeAt) {
      return Step.WAIT;
    }
    waiter = null;
    leaveQueue(queued);
    if (isCancelled()) {
      return fail(Cause.CANCELLED);
    }
    if (now >= deadlineAt || isAborted()) {
      ledger.count(Counter.TIMEOUTS);
      ledger.end(Outcome.EXCUSED_FAILURE, now);
      return fail(Cause.DEADLINE);
    }
    return holdsPlace() ? beginAttempt(now) : reject(Cause.BULKHEAD, Counter.REJECTED_BY_BULKHEAD);
  }

  private Step beginAttempt(long now) {
    Permit granted = askBreaker(now);
    if (granted == null) {
      return ledger.attempts() == 0
          ? reject(Cause.BREAKER, Counter.REJECTED_BY_BREAKER)
          : conclude(now);
    }
    if (permit != granted) {
      permit = granted;
    }
    permitSettled = false;
    if (ledger.attempts() == 0 && policies.retry != null && ledger.isCounted()) {
      destination.budget.countCall(slotIndex(), now);
    }
    ledger.countAttempt();
    attemptStartedAt = now;
    alarmRang = false;
    setAttemptAlarm();
    return Step.RUN;
  }

  private @Nullable Permit askBreaker(long now) {
    if (admission == Admission.REQUIRED || admission == Admission.UNREFUSED) {
      Permit granted = destination.breaker.admit(now);
      return granted == null && admission == Admission.UNREFUSED ? Permit.UNJUDGED : granted;
    }
    boolean observed = admission == Admission.GRANTED || admission == Admission.INCIDENTAL;
    return observed ? destination.breaker.observe() : Permit.UNJUDGED;
  }

  final void setAttemptAlarm() {
    long end = attemptEndsAt();
    Cause next = end == deadlineAt ? Cause.DEADLINE : Cause.ATTEMPT_TIMEOUT;
    if (cause != next) {
      cause = next;
    }
    setAlarmUnlessAborted(end);
  }

  private long attemptEndsAt() {
    boolean waits = admission == Admission.LOCAL_WAIT || admission == Admission.ADMITTED_WAIT;
    long timeout = waits ? 0 : policies.attemptTimeout;
    return timeout == 0 ? deadlineAt : Math.min(deadlineAt, attemptStartedAt + timeout);
  }

  /** Reports the attempt to the breaker, and gives the time at which it ended. */
  private long judge(Outcome outcome, boolean timedOut) {
    stopAlarm();
    if (shadow != null) {
      shadow.attemptEnded(outcome);
    }
    boolean timed = outcome != Outcome.SUCCESS || ledger.timesSuccess() || judgesSlowness();
    long now = timed ? now() : attemptStartedAt;
    judge(outcome, timedOut, now);
    return now;
  }

  private boolean judgesSlowness() {
    return policies.breaker != null && policies.breaker.slowOver != Long.MAX_VALUE;
  }

  final void judge(Outcome outcome, boolean timedOut, long endedAt) {
    if (lastOutcome != outcome) {
      lastOutcome = outcome;
    }
    lastTimedOut = timedOut;
    if (timedOut) {
      ledger.countMishap(Counter.TIMEOUTS);
    }
    permitSettled = true;
    if (ledger.isCounted() && (outcome == Outcome.SUCCESS || outcome == Outcome.FAILURE)) {
      permit.settle(outcome == Outcome.FAILURE, endedAt - attemptStartedAt, slotIndex(), endedAt);
    } else {
      permit.giveBack();
    }
  }

  private Step retryOrConclude(long now, long requestedWait) {
    RetrySettings retry = policies.retry;
    if (retry == null || ledger.attempts() >= retry.maxAttempts || mustNotRetry()) {
      return conclude(now);
    }
    long wait = destination.engine.backoff.after(ledger.attempts(), retry, requestedWait);
    boolean fits =
        deadlineAt == Clock.NEVER
            ? requestedWait <= Backoff.LONGEST_REQUESTED_WAIT
            : wait < deadlineAt - now;
    if (!fits || destination.breaker.refuses(now)) {
      return conclude(now);
    }
    if (!destination.budget.trySpend(retry, now)) {
      ledger.count(Counter.RETRIES_DENIED);
      return conclude(now);
    }
    wakeAt = now + wait;
    return Step.WAIT;
  }

  /** Ends the call with the outcome of its last attempt. */
  final Step conclude(long now) {
    if (lastOutcome == Outcome.FAILURE && ledger.isCounted()) {
      permit.callFailed(now);
    }
    ledger.end(lastOutcome, now);
    over = true;
    releaseAll();
    if (lastOutcome == Outcome.SUCCESS) {
      succeeded(now);
    }
    return lastTimedOut ? Step.FAIL : Step.DELIVER;
  }

  private Step reject(Cause why, Counter counter) {
    ledger.countMishap(counter);
    return fail(why);
  }

  private Step fail(Cause why) {
    cause = why;
    over = true;
    releaseAll();
    return Step.FAIL;
  }
}
