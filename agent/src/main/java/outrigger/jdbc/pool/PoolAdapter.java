package outrigger.jdbc.pool;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.hook.Services;
import outrigger.jdbc.LadderThreads;
import outrigger.jdbc.PoolScope;
import outrigger.jdbc.Probe;
import outrigger.jdbc.Session;
import outrigger.jdbc.SqlErrors;
import outrigger.net.Scope;
import outrigger.support.Attached;

/** Turns a pool's hooks into borrows and returns. It is the same for every pool. */
final class PoolAdapter implements Adapter {
  private final Pool pool;
  private final Services services;
  private final LadderThreads threads;
  private final Attached<Lender> lenders = new Attached<>();
  private final Attached<Session> sessions = new Attached<>();

  PoolAdapter(Pool pool, Services services) {
    this.pool = pool;
    this.services = services;
    threads = new LadderThreads(services.errors);
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws ReflectiveOperationException, Refusal {
    if (point == PoolHooks.Point.RETURN) {
      takeBack(pool.holderIsArgument ? first : self);
      return null;
    }
    if (point == PoolHooks.Point.JUDGE_ERROR) {
      // HikariCP before 6.2.1 takes every timeout for the end of its connection.
      return first != null && SqlErrors.isCancellation((SQLException) first)
          ? new Answer(first)
          : null;
    }
    Scope scope = Scope.current();
    if (scope instanceof Borrow) {
      ((Borrow) scope).mayWait();
      if (point == PoolHooks.Point.PAUSE) {
        ((Borrow) scope).refuseIfLate();
      }
    }
    if (self == null || scope instanceof PoolScope || point == PoolHooks.Point.WAIT) {
      return null;
    }
    return point == PoolHooks.Point.UPKEEP
        ? new PoolScope()
        : new Borrow(lender(self), self, threads, pool.tellsOfWaits());
  }

  private Lender lender(Object dataSource) {
    Lender lender = lenders.get(dataSource);
    if (lender == null) {
      lender = lenders.attach(dataSource, new Lender(services.destinations));
    }
    return lender;
  }

  private void takeBack(@Nullable Object holder) throws ReflectiveOperationException {
    Object connection = holder == null ? null : pool.connectionIn(holder);
    if (holder == null || connection == null) {
      return;
    }
    Session session = sessions.get(connection);
    if (session == null) {
      session =
          Probe.sessionBeneath((Connection) connection); // one from before an attach gets it later
      if (session != null) {
        sessions.replace(connection, session);
      }
    }
    if (session != null && !session.returnToPool(pool.resetsAutoCommit())) {
      pool.discard(holder);
    }
  }
}
