package outrigger.jdbc;

import org.jspecify.annotations.Nullable;
import outrigger.engine.Call;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.net.Scope;

/**
 * A pool at its own work: lending, checking or making a connection. What it asks of a driver
 * meanwhile is never refused, and its SQL is not counted and starts no transaction.
 */
public class PoolScope extends Scope implements Interception {
  private volatile boolean graceSpent;

  @Override
  public void enter() throws Refusal {
    open();
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Refusal {
    leave();
    return Then.PROCEED;
  }

  @Override
  public void abandon() {
    leave();
  }

  /** The instant by which somebody needs the pool to be done. */
  protected long deadlineAt() {
    return Call.NO_DEADLINE;
  }

  /** Keeps the pool from beginning more work for a borrower whose time is up. */
  protected void refuseIfLate() throws Refusal {}

  static long deadlineOf(@Nullable PoolScope pool) {
    return pool == null ? Call.NO_DEADLINE : pool.deadlineAt();
  }

  /** A pool tries one dead connection after another, and its borrower waits out only one grace. */
  final long graceLeft(long grace) {
    return graceSpent && deadlineAt() != Call.NO_DEADLINE ? 0 : grace;
  }

  final void spendGrace() {
    graceSpent = true;
  }
}
