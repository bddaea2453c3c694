package outrigger.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.JdbcUrl;
import outrigger.net.Scope;
import outrigger.net.Wire;
import outrigger.support.Attached;

/** The sessions of one driver, each kept for as long as the driver's own object lives. */
final class Sessions {
  private final JdbcAdapter adapter;
  private final Attached<Session> byKey = new Attached<>();

  Sessions(JdbcAdapter adapter) {
    this.adapter = adapter;
  }

  @Nullable Session known(@Nullable Object key) {
    return key == null ? null : byKey.get(key);
  }

  /** Null for a connection that is left alone. */
  @Nullable Session of(Connection connection, Object key)
      throws ReflectiveOperationException, SQLException {
    Session session = byKey.get(key);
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

  List<Session> all() {
    return byKey.values();
  }

  Session add(Object key, String url) {
    return byKey.attach(key, new Session(adapter, new JdbcUrl(url)));
  }
}
