package outrigger.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.net.Socket;
import java.net.SocketException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import outrigger.config.FaultSettings;
import outrigger.config.schema.FaultKind;
import outrigger.engine.Destination;
import outrigger.engine.fault.Injector;
import outrigger.engine.fault.Stall;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.support.Log;
import outrigger.support.Marks;

/** An operation while chaos is under way. A fault's error takes the way that the driver's would. */
final class FaultyOperation implements Interception {
  private static final Pattern CHANGES_ROWS =
      Pattern.compile("(?i)\\b(insert|update|merge|replace|call)\\b");

  /** The statements that a fault is holding up, with whether the application has cancelled each. */
  private static final IdentityHashMap<Object, Boolean> HELD_UP = new IdentityHashMap<>();

  private final Operation operation;
  private final Session session;
  private final Work work;
  private @Nullable Injector injector;
  private String destinationName = "";

  /** What the attempt ends with, without having reached the driver. */
  private @Nullable SQLException pending;

  FaultyOperation(Operation operation) {
    this.operation = operation;
    session = operation.session;
    work = operation.work();
  }

  /** Tells whether it is held up. The driver then has nothing to cancel, and must not try. */
  static boolean cancel(@Nullable Object statement) {
    synchronized (HELD_UP) {
      return HELD_UP.replace(statement, true) != null;
    }
  }

  @Override
  public void enter() throws Exception {
    operation.enter();
    boolean counted =
        work.action == Action.STATEMENT
            || (work.action == Action.COMMIT && session.transaction.isAdmitted());
    Destination destination = work.bySql != null ? work.bySql : session.routing.usual();
    if (counted && work.policies != null && destination != null) {
      destinationName = destination.name();
      injector = destination.faults.injector(work.policies);
    }
    if (injector != null) {
      injector.begin(work.describe());
      if (work.statement == null && work.dialect.isEmbedded(work.session)) {
        injector.excuseHangs();
      }
      pending = beforeDriver(injector);
    } else if (work.endsTransaction()) {
      session.uncommitted = null;
    }
  }

  @Override
  public boolean skipsBody() {
    return pending != null;
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    try {
      return end(returned, thrown);
    } catch (Refusal refusal) {
      throw refusal;
    } catch (Exception | Error bug) {
      SQLException unsent = pending;
      if (unsent == null) {
        throw bug;
      }
      // Not left to the dispatcher, for which a method that never ran would have succeeded.
      abandon();
      session.adapter.services.errors.report("injecting a fault", bug);
      throw new Refusal(unsent);
    }
  }

  @Override
  public void abandon() {
    operation.holdUp(false);
    operation.abandon();
  }

  private Object end(@Nullable Object returned, @Nullable Throwable thrown) throws Exception {
    Injector faults = injector;
    boolean lost =
        faults != null
            && pending == null
            && thrown == null
            && faults.losesReply(committedWrite(returned));
    SQLException error = lost ? disconnect(returned) : pending;
    Object then = error == null ? operation.exit(returned, thrown) : fail(error, lost);
    while (then == Then.REPEAT && faults != null) {
      pending = beforeDriver(faults);
      if (pending == null) {
        break;
      }
      then = fail(pending, false);
    }
    return then;
  }

  private @Nullable SQLException beforeDriver(Injector faults) throws Exception {
    if (faults.fire(FaultKind.REFUSE) != null) {
      return disconnect(null);
    }
    long query = work.statement == null ? 0 : queryTimeout(work.statement);
    long socket = socketTimeout();
    boolean ofSocket = socket != 0 && (query == 0 || socket < query);
    Stall stall = faults.hang(ofSocket ? socket : query);
    stall = stall != null ? stall : faults.delay(ofSocket ? socket : query);
    SQLException stopped = stall == null ? null : await(stall, ofSocket);
    FaultSettings fault = stopped == null ? faults.fire(FaultKind.SQL_ERROR) : null;
    return fault == null
        ? stopped
        : work.dialect.error(work.connection, "an injected error", fault.sqlState, fault.sqlCode);
  }

  /** Waits as for a slow query. Gives null if that has come to its end. */
  private @Nullable SQLException await(Stall stall, boolean socketTimesOutFirst) throws Exception {
    Object handle = work.statement != null ? work.statement : this;
    boolean cancelled;
    synchronized (HELD_UP) {
      HELD_UP.put(handle, false);
    }
    operation.holdUp(true);
    try {
      cancelled = !stall.await(nanos -> sleep(nanos, handle));
    } finally {
      operation.holdUp(false);
      synchronized (HELD_UP) {
        HELD_UP.remove(handle);
      }
    }
    if (operation.call.timeLeft() <= 0) {
      return new SQLTimeoutException(
          operation.call.explain(), SqlErrors.CANCELLED, 1317); // as any database confirms a cancel
    }
    if (isSocketClosed() || (stall.hasTimedOut() && socketTimesOutFirst)) {
      return disconnect(null);
    }
    return cancelled || stall.hasTimedOut()
        ? work.dialect.stopped(work.connection, !cancelled)
        : null;
  }

  private boolean sleep(long nanos, Object handle) throws ReflectiveOperationException {
    LockSupport.parkNanos(
        this, Math.min(nanos, Math.max(operation.call.timeLeft(), MILLISECONDS.toNanos(1))));
    synchronized (HELD_UP) {
      if (Boolean.TRUE.equals(HELD_UP.get(handle))) {
        return false;
      }
    }
    return !operation.call.hasRung()
        && !Thread.currentThread().isInterrupted()
        && !isSocketClosed()
        && !session.adapter.isDetached();
  }

  /** Gives {@link Then#REPEAT} if the agent tries again, and otherwise throws. */
  private Object fail(SQLException error, boolean applied) throws Exception {
    boolean commits = work.action == Action.COMMIT;
    if (!applied) {
      work.discardBatch();
    }
    if ((work.inTransaction || work.beginsTransaction()) && !(commits && applied)) {
      session.transaction.breakBy(
          operation.call.timeLeft() <= 0
              ? operation.call.explain()
              : Log.printable("outrigger: " + destinationName + ": an injected fault"));
    }
    SQLException thrown = work.isBatch() ? SqlErrors.ofBatch(error) : error;
    Object then = operation.exit(null, thrown);
    if (then == Then.REPEAT) {
      return then;
    }
    if (commits && !applied) {
      rollBack();
    }
    throw new Refusal(thrown);
  }

  /** A commit that fails leaves no transaction behind. */
  private void rollBack() throws ReflectiveOperationException {
    session.uncommitted = null;
    try {
      session.transaction.refuseIfBroken(work);
    } catch (Refusal expected) {
      // The application gets the fault's error instead.
    }
  }

  /** Breaks the connection, and has the driver find that out so that the error is its own. */
  private SQLException disconnect(@Nullable Object unwanted) throws ReflectiveOperationException {
    Socket socket = work.socket();
    if (socket != null) {
      work.dialect.beforeCut(work.session);
      session.cut(socket);
      try (Statement probe = work.connection.createStatement()) {
        probe.execute("SELECT 1");
      } catch (SQLException | RuntimeException error) {
        if (error instanceof SQLException
            && Diagnosis.of(error, work.dialect) == Diagnosis.DISCONNECTED) {
          return (SQLException) error;
        }
      }
    } else if (unwanted != null) {
      work.closeResult(unwanted);
    }
    SQLException error =
        work.dialect.error(work.connection, "The connection is broken", "08006", 0);
    error.initCause(new SocketException("Connection reset"));
    return error;
  }

  /** Names what it has committed, if a repeat would do that again. */
  private @Nullable String committedWrite(@Nullable Object returned) {
    Integer written = work.inTransaction ? session.uncommitted : null;
    if (hasChangedRows(returned)) {
      written = Objects.hash(written, work.texts());
    }
    boolean commits = work.action == Action.COMMIT || !work.inTransaction;
    session.uncommitted = commits ? null : written;
    return commits && written != null ? Marks.write(written, null) : null;
  }

  private boolean hasChangedRows(@Nullable Object returned) {
    List<String> texts = work.texts();
    if (!Stakes.mayWrite(work)
        || (!texts.isEmpty()
            && texts.stream().noneMatch(sql -> CHANGES_ROWS.matcher(sql).find()))) {
      return false;
    }
    try {
      Object count =
          Boolean.FALSE.equals(returned)
              ? requireNonNull(work.statement).getUpdateCount()
              : returned;
      return !(count instanceof Number) || ((Number) count).longValue() != 0;
    } catch (SQLException untold) {
      return true;
    }
  }

  private long queryTimeout(Statement statement) {
    try {
      return work.dialect.queryTimeout(statement);
    } catch (SQLException | RuntimeException | AbstractMethodError untold) {
      return 0;
    }
  }

  private long socketTimeout() throws ReflectiveOperationException {
    Socket socket = work.socket();
    try {
      return socket == null ? 0 : MILLISECONDS.toNanos(socket.getSoTimeout());
    } catch (SocketException closed) {
      return 1;
    }
  }

  private boolean isSocketClosed() throws ReflectiveOperationException {
    Socket socket = work.socket();
    return socket != null && socket.isClosed();
  }
}
