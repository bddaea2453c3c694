package outrigger.jdbc.generic;

import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Weaving;
import outrigger.jdbc.Probe;
import outrigger.support.Attached;

/**
 * Takes on the connections and statements that were made before an attach, when each is next used.
 * Their sockets were never seen, so they are cut by {@link Connection#abort}.
 */
final class Latecomers {
  private final GenericDialect dialect;
  private final Weaving weaving;

  /** Whose XA resources cannot be led to their connections, so a broken branch could prepare. */
  private final Set<String> vendorsWithXa = new HashSet<>();

  private final Attached<Boolean> passedOver = new Attached<>();

  Latecomers(GenericDialect dialect, Weaving weaving, Class<?>[] loaded) {
    this.dialect = dialect;
    this.weaving = weaving;
    List<Class<?>> candidates = new ArrayList<>();
    for (Class<?> type : loaded) {
      boolean concrete = !Modifier.isAbstract(type.getModifiers()) && !Proxy.isProxyClass(type);
      if (concrete && GenericHooks.isGeneric(type)) {
        candidates.add(type);
        note(type);
      }
    }
    for (Class<?> type : candidates) {
      if (Connection.class.isAssignableFrom(type)) {
        weaveIfSafe(type, GenericHooks.CONNECTION);
      } else if (Statement.class.isAssignableFrom(type)) {
        weaveIfSafe(type, GenericHooks.STATEMENT);
      }
    }
  }

  /** The object's woven method is about to run, and not as part of other work of the driver's. */
  void meet(Object woven) {
    try {
      if (woven instanceof Connection) {
        linkOf((Connection) woven);
      } else if (woven instanceof Statement && dialect.statements.get(woven) == null) {
        Connection connection = ((Statement) woven).getConnection();
        Link link = connection == null ? null : linkOf(connection);
        if (connection != null && link != null) {
          dialect.statements.replace(woven, new Notes(connection, link, null));
        }
      }
    } catch (SQLException | RuntimeException closed) {
      // The method itself will say so.
    }
  }

  private @Nullable Link linkOf(Connection connection) throws SQLException {
    Link link = dialect.links.get(connection);
    if (link != null || passedOver.get(connection) != null) {
      return link;
    }
    if (!isAdoptable(connection.getClass()) || Probe.sessionBeneath(connection) != null) {
      passedOver.replace(connection, true);
      return null;
    }
    passedOver.replace(connection, true); // first, since the driver may answer by statements
    link = Probe.unseen(() -> dialect.adopt(connection));
    if (link != null) {
      weaving.weave(connection.getClass(), GenericHooks.CONNECTION);
      weaving.announce(connection.getClass().getName());
    }
    return link;
  }

  private void note(Class<?> type) {
    if (Driver.class.isAssignableFrom(type)) {
      dialect.registered(type, weaving);
    } else if (XAResource.class.isAssignableFrom(type)) {
      vendorsWithXa.add(Vendors.of(type));
    }
  }

  private void weaveIfSafe(Class<?> type, String role) {
    if (isAdoptable(type)) {
      weaving.weave(type, role);
    } else if (dialect.vendors.hasDriver(type)) {
      weaving.announceUnprotected(
          Vendors.of(type) + " connections from before the attach, with XA");
    }
  }

  private boolean isAdoptable(Class<?> type) {
    return dialect.vendors.hasDriver(type) && !vendorsWithXa.contains(Vendors.of(type));
  }
}
