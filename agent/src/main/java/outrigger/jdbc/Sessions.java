package outrigger.jdbc;

import com.blogspot.mydailyjava.weaklockfree.WeakConcurrentMap;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.JdbcUrl;
import outrigger.net.Scope;
import outrigger.net.Wire;

/** The sessions of one driver, each kept for as long as the driver's own object lives. */
final class Sessions {
  private final JdbcAdapter adapter;
  private final WeakConcurrentMap<Object, Session> byKey = new WeakConcurrentMap<>(false);

  Sessions(JdbcAdapter adapter) {
    this.adapter = adapter;
  }

  @Nullable Session known(@Nullable Object key) {
    return key == null ? null : byKey.getIfPresent(key);
  }

  /** Null for a connection that is left alone. */
  @Nullable Session of(Connection connection, Object key)
      throws ReflectiveOperationException, SQLException {
    Session session = byKey.getIfPresent(key);
    if (session == null) {
      // On a driver's own login thread it is part of the connect.
      String url = Scope.lentToThread() instanceof Wire ? null : adapter.dialect.urlOf(connection);
      if (url == null) {
        return null;
      }
      session = add(key, url);
      session.transaction.beginAs(adapter.dialect.transactionState(connection, key));
    }
    session.reachedThrough(connection);
    return session;
  }

  Session add(Object key, String url) {
    byKey.expungeStaleEntries();
    Session made = new Session(adapter, new JdbcUrl(url));
    Session raced = byKey.putIfAbsent(key, made);
    return raced != null ? raced : made;
  }
}
