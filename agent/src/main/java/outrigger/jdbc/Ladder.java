package outrigger.jdbc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.lang.reflect.InvocationTargetException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import outrigger.net.Abandoned;
import outrigger.net.Wire;

/**
 * Stops an operation whose time is up: first by a cancel, which spares the connection, and after
 * the grace period by cutting the socket. The caller passes {@link #fence} on its way out, so that
 * neither can reach a later statement.
 */
final class Ladder implements Runnable {
  /** A cancel that comes before its statement has begun is lost, so it is repeated. */
  private static final long CANCEL_AGAIN_AFTER = MILLISECONDS.toNanos(100);

  /** After the cut, a cancel that is slow may still stop the work on the server. */
  private static final long CANCEL_OUTLIVES_CUT_BY = SECONDS.toNanos(5);

  private final Dialect dialect;
  private final LadderThreads threads;
  private final Session owner;
  private final Connection connection;
  private final Object session;
  private final @Nullable Statement statement;
  private final boolean cancellable;
  private final boolean mayOverlap;
  private final boolean cutsStreamFirst;
  private final long grace;
  private final long cancelAfter;

  private final ReentrantLock lock = new ReentrantLock();
  private final Condition cancelSettled = lock.newCondition();
  private @Nullable Future<?> pendingCut;
  private boolean callerIsBack;
  private boolean cancelling;
  private boolean cancelSent;
  private boolean cancelLingers;
  private boolean skipped;
  private volatile boolean cut;

  /** Threads take turns only under a timeout, so in any other call they may overlap. */
  Ladder(Session owner, Work work, long grace, boolean mayOverlap) {
    this.mayOverlap = mayOverlap;
    this.owner = owner;
    this.grace = grace;
    dialect = owner.adapter.dialect;
    threads = owner.adapter.threads();
    connection = work.connection;
    session = work.session;
    statement = work.statement;
    // A healthy connection must not fail its check because the borrower came to it late.
    cancelAfter = work.pool == null ? 0 : grace;
    cancellable = work.isCancellable();
    // A driver that is draining an earlier result would take the cancel for its end, and a streamed
    // procedure could be left with a transaction open.
    cutsStreamFirst = owner.stream.open && (work.action != Action.FETCH || owner.stream.mayCommit);
  }

  /** Starts the climb. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // a cancel that comes too late does nothing
  public void run() {
    lock.lock();
    try {
      if (!callerIsBack) {
        pendingCut = threads.cutAfter(grace, this::cutIfStuck);
        if (cancellable) {
          threads.cancelAfter(cancelAfter, this::cancel);
        }
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Waits until no cancel is on its way, or else the connection is cut.
   *
   * @param hit whether the operation ended by being cancelled
   * @return whether the connection was cut
   */
  boolean fence(boolean hit) throws ReflectiveOperationException {
    lock.lock();
    try {
      callerIsBack = true;
      // Where nothing can be cut, the cancel is instant or has its own time limit.
      while (cancelling && !cut) {
        cancelSettled.awaitUninterruptibly();
      }
      if (pendingCut != null) {
        pendingCut.cancel(false);
      }
      if (cancelSent && !cut) {
        dialect.retractCancels(session);
      }
      if (cancelLingers && !hit && !cut) {
        cutSocket();
      }
      return cut;
    } finally {
      lock.unlock();
    }
  }

  /**
   * Skipping an entry of a batch is as good as a cancel. It tells whether one was skipped before.
   */
  boolean skipEntry() {
    boolean again = skipped;
    skipped = true;
    return again;
  }

  boolean hasCut() {
    return cut;
  }

  /** Only meaningful after the fence. */
  boolean sentCancel() {
    return cancelSent || skipped;
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void cancel() throws ReflectiveOperationException {
    if (cutsStreamFirst && dialect.isStreaming(connection, session)) {
      cutIfStuck();
    }
    if (mayOverlap && owner.outOfTurn.get() > 0) {
      cutIfStuck(); // first, or the cancel could hit another thread's statement and spare its
      // transaction
      if (!cut) {
        return;
      }
    }
    if (!beginCancel()) {
      return;
    }
    Wire wire = owner.cancels.open();
    Future<?> giveUp = threads.cutAfter(grace + CANCEL_OUTLIVES_CUT_BY, () -> wire.expire().run());
    boolean harmless = false;
    try {
      harmless = dialect.cancel(connection, session, statement);
    } catch (InvocationTargetException | SQLException | Abandoned ignored) {
      // The driver could not send it, perhaps because of the cut. If not, the cut follows.
    } finally {
      owner.cancels.close(wire);
      giveUp.cancel(false);
      if (endCancel(harmless) && harmless) {
        threads.cancelAfter(CANCEL_AGAIN_AFTER, this::cancel);
      }
    }
  }

  /** After a cut there is no later statement to harm, and the server may still be working. */
  private boolean beginCancel() {
    lock.lock();
    try {
      cancelling = cut || !callerIsBack;
      cancelSent |= cancelling;
      return cancelling;
    } finally {
      lock.unlock();
    }
  }

  /** Tells whether the operation is still running. */
  private boolean endCancel(boolean harmless) {
    lock.lock();
    try {
      cancelLingers = !harmless;
      cancelling = false;
      cancelSettled.signalAll();
      return !callerIsBack && !cut;
    } finally {
      lock.unlock();
    }
  }

  private void cutIfStuck() throws ReflectiveOperationException {
    lock.lock();
    try {
      if (!callerIsBack || cancelling) {
        cutSocket();
      }
    } finally {
      lock.unlock();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private void cutSocket() throws ReflectiveOperationException {
    Socket socket = dialect.socketOf(connection, session);
    // A driver that is reconnecting may have no socket of its own just now.
    if (socket == null && !owner.isReconnecting() && !dialect.cutsByAbort(session)) {
      return;
    }
    dialect.beforeCut(session);
    cut = true;
    cancelSettled.signalAll();
    owner.cut(socket);
    if (socket == null && dialect.cutsByAbort(session)) {
      threads.cancelAfter(0, this::abort);
    }
  }

  private void abort() {
    Wire wire = owner.cancels.open();
    try {
      connection.abort(Runnable::run);
    } catch (SQLException | RuntimeException | AbstractMethodError unsupported) {
      Session.closeQuietly(connection);
    } finally {
      owner.cancels.close(wire);
    }
  }
}
