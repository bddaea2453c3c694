package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.engine.Abortable;
import outrigger.engine.Admission;
import outrigger.engine.Call;
import outrigger.engine.Destination;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.net.Waits;
import outrigger.net.Wire;
import outrigger.support.Causes;

/** One call that opens a connection. A login ignores interrupts, so its socket is cut. */
final class Connect implements Interception, Abortable {
  private final Call call = new Call(this);
  private final Destination destination;
  private final Policies policies;
  private volatile Wire wire;

  Connect(Destination destination, Policies policies) {
    this.destination = destination;
    this.policies = policies;
    wire = new Wire(this, policies.limitsAttempts());
  }

  @Override
  public void enter() throws Refusal {
    proceed(call.start(destination, policies, Admission.REQUIRED), null);
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Refusal {
    wire.leave();
    Step step;
    // An embedded database has no socket to cut, so what it gives late is still good.
    if (call.stopAlarm() && wire.usedNetwork()) {
      wire.run();
      closeQuietly(returned);
      step = call.attemptTimedOut(Outcome.FAILURE, true);
    } else if (wire.isCut() && thrown != null && wire.usedNetwork()) {
      step = call.attemptEnded(Outcome.CANCELLED); // by the deadline of a call around this one
    } else if (thrown != null && SqlOutcomes.isRefusedConnect(thrown)) {
      step = call.attemptEndedRepeatably(Outcome.FAILURE, 0);
    } else {
      step = call.attemptEnded(SqlOutcomes.of(thrown));
    }
    if (step == Step.WAIT) {
      wire = new Wire(this, policies.limitsAttempts());
    }
    return proceed(step, thrown);
  }

  /**
   * With a login timeout a driver connects on a thread of its own, out of the wire's reach. Where
   * the attempt would end first anyway, the driver is told that there is none.
   */
  Interception loginTimeout() {
    return (millis, thrown) ->
        millis instanceof Long && call.timeLeft() < MILLISECONDS.toNanos((Long) millis)
            ? (Object) 0L
            : Then.PROCEED;
  }

  @Override
  public Runnable expire() {
    return wire.expire();
  }

  @Override
  public void abandon() {
    wire.leave();
    call.abandon();
  }

  private Then proceed(Step next, @Nullable Throwable thrown) throws Refusal {
    Step step = Waits.await(call, next);
    if (step == Step.FAIL) {
      throw new Refusal(Causes.replacing(thrown, SqlErrors.noConnection(call.explain())));
    }
    if (step == Step.DELIVER) {
      return Then.PROCEED;
    }
    wire.open();
    return Then.REPEAT;
  }

  private static void closeQuietly(@Nullable Object connection) {
    try {
      if (connection instanceof Connection) {
        ((Connection) connection).close();
      }
    } catch (SQLException ignored) {
      // Its socket is closed already.
    }
  }
}
