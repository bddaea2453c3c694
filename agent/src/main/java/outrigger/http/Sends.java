package outrigger.http;

import org.jspecify.annotations.Nullable;
import outrigger.config.RetrySettings;
import outrigger.engine.Outcome;
import outrigger.support.InternalErrors;

/** What a call has written to the network, and from that, whether its request may be sent again. */
final class Sends {
  private final @Nullable RetrySettings retry;
  private final InternalErrors errors;
  private boolean ever;
  private boolean inAttempt;
  private boolean unanswered;
  private boolean onFreshConnection;

  private boolean answeredWithFailure;
  private boolean cannotArrive;

  /** Whether some copy of the request may have been applied: it got no answer, or a redirect. */
  private boolean mayBeApplied;

  private volatile boolean mayHaveMissedOne;

  Sends(@Nullable RetrySettings retry, InternalErrors errors) {
    this.retry = retry;
    this.errors = errors;
  }

  /**
   * A request is about to be written: the first, a redirect, an answer to a challenge or a resend.
   *
   * @return whether it is a resend by the client that uses up an attempt, which one after a pooled
   *     connection turned out stale does not
   */
  boolean begin(boolean fresh) {
    boolean counted = unanswered ? onFreshConnection : answeredWithFailure;
    mayBeApplied |= inAttempt;
    ever = true;
    inAttempt = true;
    unanswered = true;
    onFreshConnection = fresh;
    cannotArrive = false;
    return counted;
  }

  /** The request that was written last goes to a connection that is closed, or was turned away. */
  void cannotArrive() {
    cannotArrive = true;
  }

  /** Whether the server may have got the request that was written last. */
  boolean mayHaveArrived() {
    return !noneInAttempt() && !cannotArrive;
  }

  void answered(int status) {
    unanswered = false;
    answeredWithFailure = HttpOutcomes.ofStatus(status) != Outcome.SUCCESS;
  }

  /** The request may be written in this attempt where no hook sees it. */
  void mayHaveMissedOne() {
    mayHaveMissedOne = true;
  }

  String describe() {
    if (ever) {
      return "had been sent";
    }
    return mayHaveMissedOne ? "may have been sent" : "had not been sent";
  }

  boolean mayRetry() {
    return retry != null;
  }

  void nextAttempt() {
    mayBeApplied |= unanswered;
    mayHaveMissedOne = false;
    answeredWithFailure = false;
    inAttempt = false;
    unanswered = false;
  }

  boolean isUnanswered() {
    return unanswered;
  }

  /** Whether it is certain that this attempt has written nothing. */
  boolean noneInAttempt() {
    return !inAttempt && !mayHaveMissedOne && sawEverySend();
  }

  boolean ever() {
    return ever;
  }

  /** Whether the client's own resend should be stopped, because the retry policy covers it. */
  boolean replacesResend(String method, boolean replayable) {
    boolean stale = unanswered && !onFreshConnection;
    return !stale && mayRepeatAfterError(method, replayable);
  }

  boolean mayRepeatAfterError(String method, boolean replayable) {
    return retry != null && replayable && (noneInAttempt() || retry.methods.contains(method));
  }

  boolean mayRepeatAfter(int status, String method, boolean replayable) {
    if (retry == null || !replayable || !retry.statuses.contains(status)) {
      return false;
    }
    boolean idempotent = method.equals("PUT") || method.equals("DELETE");
    boolean notApplied =
        !mayBeApplied && sawEverySend() && (status == 408 || status == 429 || status == 503);
    return retry.methods.contains(method) || (idempotent && notApplied);
  }

  /** After a bug in the agent, a hook that did not fire no longer proves anything. */
  private boolean sawEverySend() {
    return errors.count() == 0;
  }
}
