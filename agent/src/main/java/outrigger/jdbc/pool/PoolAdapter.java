package outrigger.jdbc.pool;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.jdbc.LadderThreads;
import outrigger.jdbc.PoolScope;
import outrigger.jdbc.Probe;
import outrigger.jdbc.Session;
import outrigger.jdbc.SqlErrors;
import outrigger.net.Scope;

/** Turns a pool's hooks into borrows and returns. It is the same for every pool. */
final class PoolAdapter implements Adapter {
  private final Pool pool;
  private final Services services;
  private final LadderThreads threads;
  private final WeakConcurrentMap<Object, Lender> lenders = new WeakConcurrentMap<>(false);
  private final WeakConcurrentMap<Object, Optional<Session>> sessions =
      new WeakConcurrentMap<>(false);

  PoolAdapter(Pool pool, Services services) {
    this.pool = pool;
    this.services = services;
    threads = new LadderThreads(services.errors);
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws ReflectiveOperationException {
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
    if (self == null || Scope.current() instanceof PoolScope) {
      return null;
    }
    return point == PoolHooks.Point.UPKEEP ? new PoolScope() : new Borrow(lender(self), threads);
  }

  private Lender lender(Object dataSource) {
    Lender lender = lenders.getIfPresent(dataSource);
    if (lender == null) {
      lenders.expungeStaleEntries();
      lender = new Lender(services.destinations);
      lenders.put(dataSource, lender);
    }
    lender.askUnlessKnown(dataSource);
    return lender;
  }

  private void takeBack(@Nullable Object holder) throws ReflectiveOperationException {
    Connection connection = holder == null ? null : pool.connectionIn(holder);
    if (holder == null || connection == null) {
      return;
    }
    Optional<Session> session = sessions.getIfPresent(connection);
    if (session == null) {
      session = Optional.ofNullable(Probe.sessionBeneath(connection));
      sessions.expungeStaleEntries();
      sessions.put(connection, session);
    }
    if (session.isPresent() && !session.get().returnToPool(pool.resetsAutoCommit())) {
      pool.discard(holder);
    }
  }
}
